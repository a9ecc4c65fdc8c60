import { defineConfig } from "vite";
import { compression } from "vite-plugin-compression2";
import { VitePWA } from "vite-plugin-pwa";

export default defineConfig({
  base: "./",
  worker: { format: "es" },
  server: { fs: { allow: [".", "../wasm/dist"] } },
  plugins: [
    compression({ algorithms: ["brotliCompress"], include: /(\.js|\.css|puzzles_bg.*\.wasm)$/ }),
    VitePWA({
      injectRegister: false,
      includeManifestIcons: false,
      manifest: {
        name: "arcwise Sudoku",
        short_name: "arcwise",
        description: "Play, solve, set and print Sudoku, and watch a solver think.",
        theme_color: "#f6f4ef",
        background_color: "#f6f4ef",
        icons: [192, 512].flatMap((size) =>
          ["any", "maskable"].map((purpose) => ({
            src: `icon-${size}.png`,
            sizes: `${size}x${size}`,
            type: "image/png",
            purpose,
          })),
        ),
      },
      workbox: {
        clientsClaim: true,
        globPatterns: ["**/*.{html,js,css,svg}", "**/puzzles_bg-*.wasm"],
        maximumFileSizeToCacheInBytes: 8 << 20,
        // The modules for printing and for speed are kept from their first use on.
        runtimeCaching: [
          {
            urlPattern: /\.wasm$/,
            handler: "CacheFirst",
            options: { cacheName: "arcwise-modules", expiration: { maxEntries: 4 } },
          },
        ],
      },
    }),
  ],
});
