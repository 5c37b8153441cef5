import subprocess
import sys

ON_COLAB = """
import sys
from unittest.mock import Mock
colab = sys.modules["google.colab"] = sys.modules["google"] = Mock()
import benchwidgets as bw
bw.ROCExplorer
colab.output.enable_custom_widget_manager.assert_called_once_with()
"""


def test_on_colab_its_custom_widget_manager_is_turned_on():
    ran = subprocess.run([sys.executable, "-c", ON_COLAB], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
