# From the root of the repository: docker build -f deploy/Dockerfile -t docket .

FROM node:24-bookworm AS build
WORKDIR /opt/docket
COPY . .
# Installing also builds.
RUN npm ci --no-audit --no-fund && npm prune --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
WORKDIR /opt/docket
COPY --from=build /opt/docket/package.json .
COPY --from=build /opt/docket/node_modules node_modules
COPY --from=build /opt/docket/dist dist
RUN chmod +x dist/server/docket.js \
  && ln -s /opt/docket/dist/server/docket.js /usr/local/bin/docket \
  && install -d -o node -g node -m 700 /data /backups

ENV DOCKET_HOST=0.0.0.0 DOCKET_PORT=8080 DOCKET_DATA=/data
USER node
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=15s --start-period=1m CMD ["node", "-e", \
  "fetch('http://127.0.0.1:8080/api/health').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["docket"]
CMD ["serve"]
