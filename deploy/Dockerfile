# From the repository's root: docker build -f deploy/Dockerfile -t engram .
FROM eclipse-temurin:17-jdk AS build
WORKDIR /source
COPY . .
RUN ./mvnw --quiet --batch-mode -Dquick -Dmaven.test.skip --projects cli --also-make package \
    && cd cli/target/quick/quarkus-app && ENGRAM_MODELS=models java -jar quarkus-run.jar models pull

FROM eclipse-temurin:17-jre
COPY --from=build /source/cli/target/quick/quarkus-app /opt/engram
# Natives take about 500 MB beside the heap, and the index is read through the page cache.
ENV DJL_CACHE_DIR=/opt/engram/natives JDK_JAVA_OPTIONS="-XX:MaxRAMPercentage=40 -XX:+ExitOnOutOfMemoryError" \
    ENGRAM_MODELS=/opt/engram/models MALLOC_ARENA_MAX=2 LC_ALL=C.UTF-8
# The demo unpacks the tokenizer, and a story PyTorch, so that no start has to, and the root file system can be read-only.
RUN java -jar /opt/engram/quarkus-run.jar demo \
    && echo 'Mary went to the garden.' | java -jar /opt/engram/quarkus-run.jar ingest --model stories --store /tmp/story - \
    && rm -r /tmp/story \
    && chmod -R a+rX /opt/engram \
    && install -d -o 10001 -g 10001 /data
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["java", "-jar", "/opt/engram/quarkus-run.jar"]
CMD ["serve", "--host=0.0.0.0", "--keys=keys.jsonl"]
