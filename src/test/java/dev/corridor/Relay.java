package dev.corridor;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;

/** A TCP relay on loopback that a test can cut, to take a server away without stopping it. */
public final class Relay implements AutoCloseable {
    private final ServerSocket listener;
    private final int target;
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final AtomicInteger turnedAway = new AtomicInteger();
    private final AtomicInteger commitsToLose = new AtomicInteger();
    private volatile boolean cut;
    private volatile CountDownLatch flowing = new CountDownLatch(0);

    public Relay(int target) throws IOException {
        this.target = target;
        this.listener = new ServerSocket(0, 4096, InetAddress.getLoopbackAddress());
        inBackground(() -> {
            while (true) {
                join(listener.accept());
            }
        });
    }

    public int port() {
        return listener.getLocalPort();
    }

    public synchronized void cut() {
        cut = true;
        sockets.forEach(Relay::hangUp);
        sockets.clear();
    }

    public void mend() {
        cut = false;
        flowing.countDown();
    }

    /** Connections stay open, and nothing passes until it is mended. */
    public void hang() {
        flowing = new CountDownLatch(1);
    }

    /** PostgreSQL's next so many commits succeed, and their connections drop before the answer. */
    public void loseCommitAnswers(int count) {
        commitsToLose.set(count);
    }

    /** How many connections were tried while it was cut. */
    public int turnedAway() {
        return turnedAway.get();
    }

    private synchronized void join(Socket client) throws IOException {
        if (cut) {
            turnedAway.incrementAndGet();
            client.close();
            return;
        }
        try {
            Socket server = new Socket(InetAddress.getLoopbackAddress(), target);
            pump(client, server);
            pump(server, client);
        } catch (IOException oneEndIsGone) {
            client.close();
        }
    }

    private void pump(Socket from, Socket to) throws IOException {
        sockets.add(from);
        from.setTcpNoDelay(true);
        inBackground(() -> {
            try (from;
                    to) {
                byte[] piece = new byte[64 * 1024];
                for (int size; (size = from.getInputStream().read(piece)) >= 0; ) {
                    flowing.await();
                    if (commitsToLose.get() > 0
                            && from.getPort() == target
                            && new String(piece, 0, size, ISO_8859_1).contains("COMMIT\0")
                            && commitsToLose.getAndDecrement() > 0) {
                        break;
                    }
                    to.getOutputStream().write(piece, 0, size);
                }
                return null;
            } finally {
                sockets.remove(from);
            }
        });
    }

    /** A closed socket ends the work, which is how each piece of it is meant to end. */
    private static void inBackground(Callable<?> work) {
        Thread thread = new Thread(new FutureTask<>(work));
        thread.setDaemon(true);
        thread.start();
    }

    private static void hangUp(Closeable socket) {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        cut();
        hangUp(listener);
    }
}
