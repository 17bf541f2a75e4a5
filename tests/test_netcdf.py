import numpy as np
import pandas as pd
import pytest
import xarray as xr

import predib


@pytest.fixture
def saved(tmp_path):
    curve = predib.bottleneck(predib.DiscreteJoint([[9, 1], [1, 9]], past=["a", "é"]), beta=[2, 3])
    predib.save(curve, tmp_path / "curve.nc")
    return curve, tmp_path / "curve.nc"


def test_a_curve_comes_back_whole(saved):
    xr.testing.assert_identical(predib.load(saved[1]), saved[0].assign_attrs(format_version=1))


def test_labels_of_any_type_are_saved_as_text(tmp_path):
    table = pd.crosstab([[1, 1, 2], ["a", "b", "a"]], pd.cut([1, 2, 3], [0, 2, 4]))
    predib.save(predib.bottleneck(predib.DiscreteJoint(table), beta=9), tmp_path / "a.nc")
    curve = predib.load(tmp_path / "a.nc")
    assert (curve.past[0].item(), curve.future[0].item()) == ("(1, 'a')", "(0, 2]")


def test_a_truncated_file_is_named(saved):
    saved[1].write_bytes(saved[1].read_bytes()[:-500])
    with pytest.raises(ValueError, match=r"curve\.nc is damaged"):
        predib.load(saved[1])


def test_a_newer_format_is_refused(saved):
    saved[0].assign_attrs(format_version=99).to_netcdf(saved[1])
    with pytest.raises(ValueError, match="format version 99"):
        predib.load(saved[1])


def test_whole_attributes_fit_the_integers_of_r(tmp_path):
    predib.save(xr.Dataset(attrs={"horizon": 3}), tmp_path / "a.nc")
    assert {value.dtype for value in predib.load(tmp_path / "a.nc").attrs.values()} == {
        np.dtype("int32")
    }
