package dev.corridor.embedded;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.security.SecureRandom;
import java.util.stream.IntStream;

/** Checks ports before a server meets them taken: Artemis would carry on deaf, and Kafka would halt the JVM. */
public final class Ports {
    private Ports() {}

    public static void requireFree(String host, int port, String key) {
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(host, port));
        } catch (IOException e) {
            throw new CannotStart(
                    "Port " + port + " on " + host + " is taken or not allowed (" + e.getMessage()
                            + "). Stop what uses it, or change " + key,
                    e);
        }
    }

    /** The first of a run of free ports. They lie below the range that outgoing connections draw from. */
    public static int freeRun(int length) {
        for (int tries = 0; tries < 100; tries++) {
            int first = 10_000 + new SecureRandom().nextInt(20_000);
            if (IntStream.range(first, first + length).allMatch(Ports::isFree)) {
                return first;
            }
        }
        throw new CannotStart("No free ports were found", null);
    }

    private static boolean isFree(int port) {
        try {
            requireFree("127.0.0.1", port, "");
            return true;
        } catch (CannotStart taken) {
            return false;
        }
    }
}
