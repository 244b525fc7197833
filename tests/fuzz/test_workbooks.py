"""Any XML gives tabs or a refusal, never a traceback. The assertions are in `workbooks`."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fuzz.workbooks import SEEDS, TARGETS

VALUES = [b"", b"0", b"-1", b"2", b"9999", b"4294967296", b"1e308", b"XFD1048576", b"s", b"e"]


@pytest.mark.parametrize("name", TARGETS)
@settings(max_examples=200)
@given(data=st.data())
def test_damaged_xml(name, data):
    seed = data.draw(st.sampled_from(SEEDS[name]))
    xml, tags = bytearray(seed), re.findall(rb"<[^>]*>", seed)
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(xml)))
        damage = data.draw(st.binary(max_size=6) | st.sampled_from(tags))
        xml[at : at + data.draw(st.integers(0, 30))] = damage
    TARGETS[name](bytes(xml))


@pytest.mark.parametrize("name", TARGETS)
@settings(max_examples=300)
@given(data=st.data())
def test_odd_values_in_well_formed_xml(name, data):
    xml = data.draw(st.sampled_from(SEEDS[name]))
    for _ in range(data.draw(st.integers(1, 3))):
        values = re.finditer(rb'(?<==")[^"]*|(?<=<v>)[^<]*', xml)
        start, end = data.draw(st.sampled_from([value.span() for value in values]))
        xml = xml[:start] + data.draw(st.sampled_from(VALUES)) + xml[end:]
    TARGETS[name](xml)
