// node boardgame-io.cjs PORT [FOLDER]: a game whose one move counts, in memory or in flat files.
const { Server, FlatFile } = require("boardgame.io/server");

const [port, dir] = process.argv.slice(2);
const game = { name: "count", disableUndo: true, setup: () => ({ count: 0 }), moves: { step: ({ G }) => void G.count++ } };
const server = Server({ games: [game], origins: [], db: dir ? new FlatFile({ dir }) : undefined });

if (dir) {
  // node-persist's write queue would answer before it has written.
  const storage = require("node-persist");
  const init = storage.init;
  storage.init = (options) => init({ ...options, writeQueue: false });
}
Promise.resolve(server.db.connect()).then(() => server.app.server.listen(Number(port), "127.0.0.1"));
