// An extension that lets a test do what only a user at the terminal can.
export default function commands(pi) {
  pi.registerCommand("reload-now", { handler: (_args, ctx) => ctx.reload() });
  pi.registerCommand("go-to", { handler: async (id, ctx) => void (await ctx.navigateTree(id, { summarize: false })) });
  pi.registerCommand("activate", { handler: async (names) => pi.setActiveTools(names.split(",")) });
}
