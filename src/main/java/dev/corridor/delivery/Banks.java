package dev.corridor.delivery;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.corridor.format.Reply;
import dev.corridor.payment.Answer;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.Collectors;
import javax.net.ssl.SSLContext;
import org.apache.camel.CamelContext;
import org.apache.hc.core5.ssl.SSLContexts;

/** The connections to every correspondent. */
public final class Banks implements AutoCloseable {
    private volatile List<Link> links = List.of();
    private final Map<String, HttpBank> http = new ConcurrentHashMap<>();
    private final Function<Link, ConnectionFactory> brokers;
    private final Replies replies;
    private final ExecutorService calls = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "bank-call");
        thread.setDaemon(true);
        return thread;
    });

    /** @param tls gives an SSL bundle's context by its name */
    public Banks(
            List<Link> links,
            Function<String, SSLContext> tls,
            Function<Link, ConnectionFactory> brokers,
            Replies replies) {
        this.brokers = brokers;
        this.replies = replies;
        connect(links, links.stream().map(Link::correspondent).collect(Collectors.toSet()), tls);
    }

    /** @param changed the correspondents that are new, different or gone; nothing may be under way to them */
    public void connect(List<Link> all, Set<String> changed, Function<String, SSLContext> tls) {
        changed.stream().map(http::remove).filter(Objects::nonNull).forEach(HttpBank::close);
        for (Link link : all) {
            String bundle = link.credentials().tls();
            http.computeIfAbsent(
                    link.correspondent(),
                    name -> new HttpBank(link, bundle == null ? SSLContexts.createDefault() : tls.apply(bundle)));
        }
        links = all;
    }

    List<Link> links() {
        return links;
    }

    Optional<Link> find(String correspondent) {
        return links.stream()
                .filter(link -> link.correspondent().equals(correspondent))
                .findFirst();
    }

    ExecutorService threads() {
        return calls;
    }

    Transport transport(Link link, Link.Call call, CamelContext camel) {
        return switch (link.transport(call)) {
            case "jms" -> withDeadline(new JmsBank(brokers.apply(link), replies));
            case "direct" -> withDeadline(new DirectBank(camel));
            default -> http(link);
        };
    }

    HttpBank http(Link link) {
        return requireNonNull(http.get(link.correspondent()));
    }

    Optional<String> brokerFault(Link link) {
        try {
            brokers.apply(link).createConnection().close();
            return Optional.empty();
        } catch (JMSException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    /** For transports that cannot be cut off from outside: the lane stops waiting, and interrupts them. */
    private Transport withDeadline(Transport transport) {
        return request -> {
            Future<Reply> call = calls.submit(() -> transport.call(request));
            try {
                return call.get(request.timeLeft().toNanos(), TimeUnit.NANOSECONDS);
            } catch (TimeoutException e) {
                return Transport.timeout(request.timeLeft());
            } catch (ExecutionException e) {
                return Transport.silence(
                        Answer.Silence.Cause.BROKEN,
                        requireNonNullElse(e.getCause(), e),
                        "the call failed: " + e.getMessage());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return Transport.silence(Answer.Silence.Cause.BROKEN, e, "the hub stopped");
            } finally {
                call.cancel(true);
            }
        };
    }

    @Override
    public void close() {
        http.values().forEach(HttpBank::close);
        calls.shutdownNow();
    }
}
