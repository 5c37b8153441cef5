import inspect

import pytest

import benchwidgets as bw

PUBLIC = {
    f"{module.__name__}.{name}": getattr(module, name)
    for module in (bw, bw.metrics, bw.datasets, bw.resampling)
    for name in module.__all__
    if callable(getattr(module, name))
}


@pytest.mark.parametrize("name", PUBLIC)
def test_public_names_have_examples_and_refuse_misspelt_keywords(name):
    thing = PUBLIC[name]
    assert "Examples\n" in thing.__doc__
    assert ">>>" in thing.__doc__
    signature = inspect.signature(thing.__init__ if inspect.isclass(thing) else thing)
    assert all(p.kind is not p.VAR_KEYWORD for p in signature.parameters.values())
