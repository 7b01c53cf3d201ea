package dev.corridor.delivery;

import dev.corridor.format.Reply;
import dev.corridor.payment.Answer;
import dev.corridor.payment.Payload;
import dev.corridor.payment.Times;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.ChainElement;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.client5.http.utils.DateUtils;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.io.SocketConfig;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/** HTTP to one correspondent: one request for each call, one deadline for the whole exchange, and never an exception. */
final class HttpBank implements AutoCloseable {
    private static final int MAX_ANSWER_BYTES = 256 * 1024;
    /** A request on a connection that the bank has just closed is ambiguous, so idle ones go before banks close them. */
    private static final TimeValue MAX_IDLE = TimeValue.ofSeconds(2);

    private static final String CONNECTED = "corridor.connected";

    private final CloseableHttpClient client;
    private final ScheduledThreadPoolExecutor deadlines;

    HttpBank(Link link) {
        int connections = 2 * link.concurrency();
        client = HttpClients.custom()
                .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                        .setMaxConnTotal(connections)
                        .setMaxConnPerRoute(connections)
                        .setConnectionFactory(ManagedHttpClientConnectionFactory.builder()
                                .http1Config(Http1Config.custom()
                                        .setMaxHeaderCount(200)
                                        .setMaxLineLength(16 * 1024)
                                        .build())
                                .build())
                        .setDefaultSocketConfig(SocketConfig.custom()
                                .setSoTimeout(Timeout.DISABLED)
                                .build())
                        .setDefaultConnectionConfig(ConnectionConfig.custom()
                                .setValidateAfterInactivity(TimeValue.ofMilliseconds(100))
                                .build())
                        .build())
                .setKeepAliveStrategy((response, context) -> MAX_IDLE)
                .evictExpiredConnections()
                // Left to itself, the client repeats a POST on 429, 503 and 307.
                .disableAutomaticRetries()
                .disableRedirectHandling()
                .disableCookieManagement()
                .disableContentCompression()
                .setUserAgent("Corridor")
                // Whether a byte can have left is known from how far the call got, not guessed from an exception's
                // type.
                .addExecInterceptorAfter(ChainElement.CONNECT.name(), CONNECTED, (request, scope, chain) -> {
                    scope.clientContext.setAttribute(CONNECTED, true);
                    return chain.proceed(request, scope);
                })
                .build();
        deadlines = new ScheduledThreadPoolExecutor(1, task -> {
            Thread thread = new Thread(task, "deadlines-" + link.correspondent());
            thread.setDaemon(true);
            return thread;
        });
        deadlines.setRemoveOnCancelPolicy(true);
    }

    Reply post(URI address, Map<String, String> headers, Payload body, Duration timeLeft) {
        HttpPost request = new HttpPost(address);
        request.setEntity(new ByteArrayEntity(body.bytes(), ContentType.create("application/json")));
        return exchange(request, headers, timeLeft);
    }

    Reply get(URI address, Map<String, String> headers, Duration timeLeft) {
        HttpGet request = new HttpGet(address);
        // A cached "not found" may be older than the window.
        request.setHeader("Cache-Control", "no-cache");
        return exchange(request, headers, timeLeft);
    }

    private Reply exchange(HttpUriRequestBase request, Map<String, String> headers, Duration timeLeft) {
        request.setHeader("Accept", "application/json");
        headers.forEach(request::setHeader);
        HttpClientContext context = HttpClientContext.create();
        Future<?> deadline = deadlines.schedule(request::cancel, timeLeft.toNanos(), TimeUnit.NANOSECONDS);
        try {
            return client.execute(request, context, response -> read(request, response));
        } catch (IOException | RuntimeException fault) {
            boolean late = request.isCancelled() && !(fault instanceof OversizedAnswerException);
            String within = " within " + Times.words(timeLeft);
            if (context.getAttribute(CONNECTED) == null) {
                return silence(
                        Answer.Silence.Cause.CONNECT,
                        fault,
                        "no connection" + (late ? within : ": " + fault.getMessage()));
            }
            return late
                    ? silence(Answer.Silence.Cause.TIMEOUT, new SocketTimeoutException(), "no answer" + within)
                    : silence(Answer.Silence.Cause.BROKEN, fault, "the exchange broke off: " + fault.getMessage());
        } finally {
            deadline.cancel(false);
        }
    }

    private static Reply read(HttpUriRequestBase request, ClassicHttpResponse response) throws IOException {
        byte[] body = response.getEntity() == null
                ? new byte[0]
                : response.getEntity().getContent().readNBytes(MAX_ANSWER_BYTES + 1);
        if (body.length > MAX_ANSWER_BYTES) {
            // Merely closing the response would read it to its end.
            request.cancel();
            throw new OversizedAnswerException();
        }
        return new Reply.Http(response.getCode(), Payload.of(body), retryAfter(response.getFirstHeader("Retry-After")));
    }

    private static @Nullable Duration retryAfter(@Nullable Header header) {
        if (header == null) {
            return null;
        }
        String value = header.getValue().strip();
        if (value.matches("\\d{1,12}")) {
            return Duration.ofSeconds(Long.parseLong(value));
        }
        Instant time = DateUtils.parseStandardDate(value);
        return time == null ? null : Duration.between(Instant.now(), time);
    }

    private static Reply silence(Answer.Silence.Cause cause, Throwable fault, String message) {
        return new Reply.None(Answer.Silence.of(cause, fault, message));
    }

    @Override
    public void close() {
        client.close(CloseMode.IMMEDIATE);
        deadlines.shutdownNow();
    }

    private static final class OversizedAnswerException extends IOException {
        private static final long serialVersionUID = 1L;

        OversizedAnswerException() {
            super("the answer is larger than " + MAX_ANSWER_BYTES / 1024 + " KiB");
        }
    }
}
