import pathlib
import anywidget
import traitlets

class RegretLab(anywidget.AnyWidget):
    _esm = pathlib.Path("regret-lab.mjs").read_text(encoding="utf-8")
    scenario = traitlets.Dict().tag(sync=True)
    round = traitlets.Int(1).tag(sync=True)
    show = traitlets.Unicode("stage regret").tag(sync=True)

lab = RegretLab(round=6, scenario={
    "version": 1,
    "domain": {"type": "polygon", "vertices": [[0, 0], [2, 0], [0, 1]]},
    "rounds": 200,
    "losses": {"type": "noisy-linear", "seed": 7},
    "learners": [{"type": "adagrad"}, {"type": "ogd"}],
})
lab
