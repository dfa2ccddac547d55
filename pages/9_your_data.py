"""The playground on a visitor's own numbers."""

from functools import partial

import streamlit as st

from gd_ui import data_input, data_picker, own_data
from gd_ui.datasets import STARTER
from gd_ui.page import Page
from gd_ui.playground import playground

page = Page("your_data")

asked_for_data = page.link.text("data") == own_data.OWN
data = data_picker.linked_data(page.link) if asked_for_data else own_data.current()
if data:
    page.link.include(own_data.link_values(data))
    data_picker.carry(data)
data = data or STARTER

with page.controls.container(key="loading", gap="xsmall"):
    data_input.load_controls(page.link, data)
    st.caption(data.credit)
few_points = data.x.size <= own_data.MAX_IN_LINK
playground(page, data, partial(data_input.move_point, data) if few_points else None)
