export default async function (bench) {
  const { agent } = await bench.jevtab();
  const bytes = Buffer.byteLength(JSON.stringify(await agent.client.listTools()));
  bench.target("tools/list, default tools", bytes, 11_000, " bytes");
}
