import "../src/components.css";

export default { parameters: { layout: "centered" } };
