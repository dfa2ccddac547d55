"""What every page has: the menu, a column of controls, the player, and room for words below."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

import streamlit as st

from gd_ui import data_picker, player, settings, tour
from gd_ui.link import Link
from gd_ui.menu import PAGES
from gd_ui.player.wire import encode
from gd_ui.scene import Json, Scene
from gd_ui.share import show_share

_STYLES = {
    name: (Path(__file__).parent / "styles" / f"{name}.css").read_text(encoding="utf-8")
    for name in ("page", "projector")
}
_VERDICT_COLORS = {
    "Converged": "green",
    "Diverging": "red",
    "Oscillating": "violet",
    "Unfinished": "blue",
}


class Drag(NamedTuple):
    panel: str
    handle: int
    x: float
    y: float


OnDrag = Callable[[Drag], Mapping[str, object]]


def move_start(drag: Drag) -> dict[str, object]:
    return {"w": drag.x, "b": drag.y}


class Page:
    def __init__(self, name: str, question: str = "") -> None:
        st.set_page_config(f"{PAGES[name].title} · Gradient Descent Lab", layout="wide")
        self.name, self.link = name, Link(name)
        link = self.link
        self.present = bool(link.text("present")) and link.get(settings.PRESENT, False)
        self._tour_stop = link.get(tour.TOUR, 1) if link.text("tour") else 0
        # The step that the link opens at, which the timeline must include.
        self.step = link.get(settings.STEP, 0) if link.text("step") is not None else None

        st.html(f"<style>{_STYLES['page']}{_STYLES['projector'] * self.present}</style>")
        self._menu = st.container(key="menu", horizontal=True, wrap=False, gap=None)
        stage = st.container(key="stage", horizontal=True, wrap=False)
        self.controls = stage.container(key="controls", gap="xsmall")
        self._scene = stage.container(key="scene", gap=None)
        self.headline = self._scene.container(key="headline", horizontal=True, wrap=False)
        self._words = self.headline.container(gap=None)
        self._notices = self._scene.container(key="notices", gap="xxsmall")
        self.article = st.container(key="article")
        if self._tour_stop:
            caption = tour.STOPS[self._tour_stop - 1].caption
            question = f"{self._tour_stop}/{len(tour.STOPS)} · {caption}"
        if question:
            self._words.title(question, anchor=False)

    def show(self, scene: Scene, verdict: str, on_drag: OnDrag | None = None) -> None:
        """Call this once, after every setting has been read."""
        link = self.link
        word, colon, rest = verdict.partition(":")
        if word in _VERDICT_COLORS:
            verdict = f":{_VERDICT_COLORS[word]}[**{word}{colon}**]{rest}"
        self._words.markdown(verdict)
        for notice in link.notices:
            self._notices.warning(notice)
        values = link.values
        context = {
            "subject": " ".join(
                values.get(name, "") for name in ("data", "scene", "land", "scale")
            ),
            "replays": link.replays,
            "open_at": self.step,
            "answered": st.session_state.get("answered", 0),
            "mode": {"live": True, "present": self.present, "tour": bool(self._tour_stop)},
        }
        with self._scene:
            player.mount(encode(scene, context), lambda report: self._handle(report, on_drag))
        link.publish()
        if self.name == "playground":
            st.session_state["playground_link"] = {**values, **data_picker.carried()}
        if not self.present:
            self._fill_menu()
        if (step := st.session_state.pop("share_step", None)) is not None:
            show_share(values, step)

    def link_to_next(self) -> None:
        names = list(PAGES)
        following = names[(names.index(self.name) + 1) % len(names)]
        entry = PAGES[following]
        st.page_link(
            entry.file,
            label=f"**Next: {entry.title}** →",
            query_params=self._values_for(following),
        )

    def _fill_menu(self) -> None:
        self._menu.markdown("**Gradient Descent Lab**", width="content")
        for name, entry in PAGES.items():
            self._menu.page_link(entry.file, label=entry.title, query_params=self._values_for(name))

    def _values_for(self, name: str) -> dict[str, str]:
        """The playground is as it was left, unless the data has changed. Lessons open afresh."""
        data = data_picker.carried() if PAGES[name].takes_data else {}
        left: dict[str, str] = st.session_state.get("playground_link", {})
        if name == "playground" and data.items() <= left.items():
            return {key: left[key] for key in left if key not in ("present", "tour", "step")}
        return data

    def _handle(self, report: Json, on_drag: OnDrag | None) -> None:
        st.session_state["answered"] = report.get("count", 0)
        match report:
            case {"type": "drag", "x": int() | float() as x, "y": int() | float() as y} if on_drag:
                drag = Drag(str(report["panel"]), int(report["handle"]), float(x), float(y))
                self.link.update(**on_drag(drag))
                if not report["done"]:
                    self.link.hold()
            case {"type": "share", "step": int(step)}:
                st.session_state["share_step"] = step
            case {"type": "present", "on": bool(on)}:
                self.link.update(present=on or None, tour=None, step=self.step)
            case {"type": "tour", "by": int(by)}:
                tour.go(self._tour_stop + by)
