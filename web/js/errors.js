// Errors, and the words for what was refused.

export class PhysicsError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.name = "PhysicsError";
    this.code = code;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {string} allowed
 */
export function refused(name, value, allowed) {
  return new PhysicsError("invalid_argument", `\`${name}\` is ${describe(value)}, but must be ${allowed}`);
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function describe(value) {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${String(value)}n`;
  if (typeof value === "function") return "a function";
  if (Array.isArray(value) && value.length <= 4 && value.every((item) => typeof item !== "object")) {
    return `[${value.map(describe).join(", ")}]`;
  }
  if (typeof value !== "object" || value === null) return String(value);
  return Array.isArray(value) ? "an array" : "an object";
}
