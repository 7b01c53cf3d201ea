# From the project's root: docker build -f docker/Dockerfile -t corridor .
FROM eclipse-temurin:17-jdk AS build
WORKDIR /src
COPY .mvn .mvn
COPY mvnw pom.xml ./
COPY routes routes
COPY src/main src/main
RUN ./mvnw --batch-mode --quiet -Dmaven.test.skip package

FROM eclipse-temurin:17-jre
RUN useradd --system --uid 10001 --home-dir /corridor --create-home corridor
COPY --from=build /src/target/corridor.jar /opt/corridor.jar
COPY bin/jvm.options /opt/jvm.options
USER 10001
WORKDIR /corridor
# Loopback cannot be reached from outside a container. The embedded servers stay on it.
ENV CORRIDOR_HTTP_HOST=0.0.0.0
EXPOSE 8080
ENV JDK_JAVA_OPTIONS=-Xmx512m
ENTRYPOINT ["java", "@/opt/jvm.options", "-jar", "/opt/corridor.jar"]
CMD ["serve"]
