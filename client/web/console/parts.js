// What the console's sections share.

/** In the device's own zone. @param {string} instant */
export const moment = (instant) => new Date(instant).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
