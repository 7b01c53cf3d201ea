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

    /** How the brokers' code is compiled: to start soon, or to run fast. */
    public enum Compiler {
        QUICK,
        FULL
    }

    public Backends(Path folder, Compiler compiler, String... databaseSettings)
            throws IOException, InterruptedException {
        kafka = broker("kafka", folder, kafkaPort, compiler).start();
        artemis = broker("artemis", folder, artemisPort, compiler).start();
        postgres = new Postgres(folder, databaseSettings);
        kafka.awaitReady();
        artemis.awaitReady();
    }

    public Map<String, Object> kafkaClient() {
        return new HashMap<>(Map.of("bootstrap.servers", "127.0.0.1:" + kafkaPort));
    }

    private static Daemon broker(String name, Path folder, int port, Compiler compiler) {
        return new Daemon(
                name,
                folder,
                BrokerMain.READY,
                Daemon.java(
                        "-Xmx512m",
                        "-XX:TieredStopAtLevel=" + (compiler == Compiler.QUICK ? 1 : 4),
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
