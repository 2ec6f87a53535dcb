/** @param {[number, number]} center */
const bowl = (center) => ({ type: /** @type {const} */ ("quadratic"), center });

/** What the page opens on: a round in which the metric's projection and the Euclidean one clearly differ. */
export const example = {
  /** @type {import("./regret-lab.js").Scenario} */
  scenario: {
    version: 1,
    domain: {
      type: "polygon",
      vertices: [
        [-1.2, -0.55],
        [0.1, -0.85],
        [1.05, -0.3],
        [0.25, 0.8],
        [-0.85, 0.65],
      ],
    },
    start: [-0.5, 0],
    rounds: 120,
    losses: { type: "list", items: [bowl([1.35, 0.5]), bowl([-1.2, 0]), bowl([1.35, -0.3]), bowl([-0.15, -0.2])] },
    learners: [{ type: "adagrad" }, { type: "ogd" }, { type: "ons" }],
  },
  view: { round: 5 },
};
