/** What the page opens on: a round in which the metric's projection and the Euclidean one clearly differ. */
export const example = {
  /** @type {import("./regret-lab.js").Scenario} */
  scenario: {
    version: 1,
    domain: {
      type: "polygon",
      vertices: [
        [-1.1, -0.5],
        [0.2, -0.9],
        [1.15, -0.2],
        [0.7, 0.8],
        [-0.6, 0.7],
      ],
    },
    start: [-0.7, 0.3],
    rounds: 120,
    losses: {
      type: "list",
      items: [
        { type: "linear", g: [-0.7, 0.1] },
        { type: "linear", g: [0.55, 0.2] },
        { type: "linear", g: [-0.45, 0.3] },
        { type: "linear", g: [0.6, -0.15] },
      ],
    },
    learners: [{ type: "adagrad" }, { type: "ogd" }, { type: "ftrl" }],
  },
  view: { round: 3 },
};
