// node colyseus.mjs PORT: a room whose one message counts, and is answered directly.
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";

class Count extends Room {
  count = 0;

  onCreate() {
    this.patchRate = null; // there is no state to synchronise, so no timer is needed
    this.onMessage("step", (client, by) => client.send("count", (this.count += by)));
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("count", Count);
await server.listen(Number(process.argv[2]), "127.0.0.1");
