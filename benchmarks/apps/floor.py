"""A slider and a line of text: the fastest that any Streamlit page can be."""

import streamlit as st

alpha = st.slider("Learning rate", 0.01, 0.3, 0.07, 0.01)
st.text(alpha)
