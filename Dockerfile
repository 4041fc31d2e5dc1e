# Debian and not Alpine, because the native modules need glibc.
FROM node:24-trixie-slim AS build
ENV ONNXRUNTIME_NODE_INSTALL=skip
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build && chmod +x dist/src/cli/main.js && npm prune --omit=dev --ignore-scripts --no-audit --no-fund

FROM node:24-trixie-slim
ENV NODE_ENV=production \
    HOST=0.0.0.0 \
    PORT=3456 \
    ERRATA_WORKER_PORT=3456 \
    ERRATA_DATA_DIR=/data \
    ERRATA_REQUIRE_DATABASE_URL=1
WORKDIR /app
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/package.json /app/LICENSE ./
COPY --from=build /app/migrations migrations
COPY --from=build /app/models models
COPY --from=build /app/dist dist
RUN ln -s /app/dist/src/cli/main.js /usr/local/bin/errata && install -d -o node -g node /data
# By number, so that Kubernetes can tell that it is not root. This is the image's `node` user.
USER 1000:1000
VOLUME /data
EXPOSE 3456
HEALTHCHECK --interval=15s --timeout=10s --start-period=60s CMD errata health --url "http://127.0.0.1:$PORT" || exit 1
CMD ["errata", "serve"]
