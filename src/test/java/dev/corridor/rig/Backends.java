package dev.corridor.rig;

import dev.corridor.embedded.BrokerMain;
import dev.corridor.embedded.Ports;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** PostgreSQL, Kafka and Artemis, each a process of its own. */
public final class Backends implements AutoCloseable {
    public final int kafkaPort = Ports.freeRun(3);
    public final int artemisPort = kafkaPort + 2;
    public final Daemon kafka;
    public final Daemon artemis;
    public final Postgres postgres;

    public Backends(Path folder, String... databaseSettings) throws IOException, InterruptedException {
        kafka = broker("kafka", folder, kafkaPort).start();
        artemis = broker("artemis", folder, artemisPort).start();
        postgres = new Postgres(folder, databaseSettings);
        kafka.awaitReady();
        artemis.awaitReady();
    }

    public Map<String, Object> kafkaClient() {
        return new HashMap<>(Map.of("bootstrap.servers", "127.0.0.1:" + kafkaPort));
    }

    private static Daemon broker(String name, Path folder, int port) {
        return new Daemon(
                name,
                folder,
                BrokerMain.READY,
                Daemon.java(
                        "-Xmx512m",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        BrokerMain.class.getName(),
                        name,
                        folder.toString(),
                        String.valueOf(port)));
    }

    @Override
    public void close() throws IOException, InterruptedException {
        kafka.close();
        artemis.close();
        postgres.close();
    }
}
