import { simulate } from "regret-lab";

const run = await simulate({
  version: 1,
  domain: { type: "ellipse", center: [0, 0], radii: [1, 1] },
  rounds: 1000,
  losses: { type: "noisy-linear", seed: 7 },
  learners: [{ type: "adagrad" }],
});
const { regret, bound } = run.at(1000).learners[0];
console.log(`regret ${regret?.toFixed(3)}, bound ${bound?.toFixed(3)}`);
run.dispose();
