package dev.corridor.outbox;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** Posts to {@code alerts.webhook}. A webhook's address is often its secret, so it stays out of routes and errors. */
public final class Webhook {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    private final Supplier<Optional<URI>> address;
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public Webhook(Supplier<Optional<URI>> address) {
        this.address = address;
    }

    public boolean isConfigured() {
        return address.get().isPresent();
    }

    public void post(byte[] json) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(
                        address.get().orElseThrow(() -> new IllegalStateException("alerts.webhook is not set")))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofByteArray(json))
                .build();
        CompletableFuture<HttpResponse<Void>> call = client.sendAsync(request, HttpResponse.BodyHandlers.discarding());
        try {
            int code = call.get(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS).statusCode();
            if (code / 100 != 2) {
                throw new IOException("The webhook answered HTTP " + code);
            }
        } catch (ExecutionException | TimeoutException e) {
            call.cancel(true);
            throw new IOException("The webhook did not answer", e);
        }
    }
}
