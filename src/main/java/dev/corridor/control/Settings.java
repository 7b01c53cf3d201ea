package dev.corridor.control;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.corridor.deadletter.Patches;
import dev.corridor.deadletter.Proposals;
import dev.corridor.delivery.Link;
import dev.corridor.format.Topics;
import dev.corridor.monitor.Watchman;
import dev.corridor.payment.Bic;
import dev.corridor.payment.Correspondents;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** All of {@code corridor.yaml}, checked. Each record is a block, and each component a key. */
public record Settings(
        @DefaultValue("data") Location dataDir,
        @Nullable Location routesDir,
        @Nullable Location inboxDir,
        @DefaultValue Http http,
        @DefaultValue Kafka kafka,
        @DefaultValue Artemis artemis,
        @DefaultValue Database database,
        @DefaultValue Intake intake,
        Bank bank,
        @DefaultValue("true") boolean fourEyes,
        @Nullable List<String> correctable,
        @DefaultValue List<User> users,
        @DefaultValue Alerting alerts,
        Map<String, CorrespondentSettings> correspondents) {

    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_-]{0,62}");
    private static final Pattern DESTINATION = Pattern.compile("[A-Za-z0-9._-]{1,200}");

    public Settings {
        BadKey.required(bank, "bank");
        BadKey.required(correspondents, "correspondents");
        if (routesDir != null) {
            BadKey.check(Files.isDirectory(routesDir.path()), "routes-dir", "is not a folder: " + routesDir.path());
        }
        Users.checkDistinct(users);
        for (User user : users) {
            BadKey.check(
                    correspondents.keySet().containsAll(requireNonNullElse(user.correspondents(), Set.of())),
                    "users",
                    "limits " + user.name() + " to a correspondent that is not configured");
        }
        for (String name : requireNonNullElse(correctable, List.<String>of())) {
            BadKey.check(
                    Patches.CORRECTABLE.stream().anyMatch(field -> Patches.covers(name, field)),
                    "correctable",
                    "holds " + name + ", which is not one of " + String.join(", ", Patches.CORRECTABLE));
        }
        Map<Currency, String> defaults = new HashMap<>();
        correspondents.forEach((name, correspondent) -> {
            String key = "correspondents." + name;
            BadKey.check(NAME.matcher(name).matches(), key, "must be named with letters, digits, - and _");
            if (correspondent.isDefault()) {
                for (Currency currency : correspondent.taken()) {
                    String other = defaults.put(currency, name);
                    BadKey.check(
                            other == null,
                            key + ".default",
                            "is also set for " + other + ", and both take " + currency);
                }
            }
        });
        String own = kafka.prefix() + "\\.(payments|reports|retry\\..*|replay|dlt|exceptions|outcomes|refusals|alerts)";
        BadKey.check(
                intake.topics().stream().noneMatch(it -> it.matches(own)),
                "intake.topics",
                "names one of the hub's own");
        BadKey.check(
                intake.queues().stream().noneMatch(it -> it.matches(own)),
                "intake.queues",
                "names one of the hub's own");
    }

    public Topics topics() {
        return new Topics(kafka.prefix());
    }

    public Set<String> paymentTopics() {
        return plus(intake.topics(), topics().payments());
    }

    public Set<String> paymentQueues() {
        return plus(intake.queues(), topics().payments());
    }

    /** Every topic that brings payments or reports in. */
    public Set<String> intakeTopics() {
        return plus(paymentTopics(), topics().reports());
    }

    /** Every queue that brings payments or reports in. */
    public Set<String> intakeQueues() {
        return plus(paymentQueues(), topics().reports());
    }

    /** Every queue on the hub's own broker. */
    public Set<String> queues() {
        Set<String> queues = plus(intakeQueues(), topics().exceptions());
        correspondents.values().stream().filter(it -> it.broker() == null).forEach(it -> {
            Stream.of(it.send(), it.status())
                    .filter(address -> address != null && address.value().startsWith("jms:"))
                    .forEach(address -> queues.add(address.value().substring("jms:queue:".length())));
            Optional.ofNullable(it.replies()).ifPresent(queues::add);
        });
        return queues;
    }

    /** The correspondents whose answers come on the same queue as this one's, itself included. */
    public List<String> sharingRepliesWith(String name) {
        CorrespondentSettings own = requireNonNull(correspondents.get(name));
        return correspondents.entrySet().stream()
                .filter(other -> Objects.equals(other.getValue().replies(), own.replies())
                        && Objects.equals(other.getValue().broker(), own.broker()))
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
    }

    private static Set<String> plus(Set<String> names, String name) {
        Set<String> all = new TreeSet<>(names);
        all.add(name);
        return all;
    }

    public Proposals.Rules deskRules() {
        return new Proposals.Rules(fourEyes, requireNonNullElse(correctable, Patches.CORRECTABLE));
    }

    public Correspondents directory() {
        return new Correspondents(correspondents.entrySet().stream()
                .map(entry -> entry.getValue().correspondent(entry.getKey()))
                .toList());
    }

    public List<Link> links() {
        return correspondents.entrySet().stream()
                .map(entry -> entry.getValue().link(entry.getKey(), topics().reports()))
                .toList();
    }

    /** Every queue, on any broker, that brings payments, reports or answers in. */
    public Set<String> inboundQueues() {
        Set<String> queues = intakeQueues();
        links().forEach(link -> queues.add(link.replies()));
        return queues;
    }

    public record Http(
            @DefaultValue("127.0.0.1") String host,
            @DefaultValue("8080") int port) {
        public Http {
            BadKey.port(port, "port");
            BadKey.check(!new InetSocketAddress(host, port).isUnresolved(), "host", "is not a known address");
        }

        /** As a client on this machine would reach it. */
        public String url() {
            String reachable = host.equals("0.0.0.0") || host.equals("::") ? "127.0.0.1" : host;
            return "http://" + (reachable.contains(":") ? "[" + reachable + "]" : reachable) + ":" + port;
        }
    }

    public record Kafka(
            @Nullable Integer port,
            @Nullable String bootstrapServers,
            @DefaultValue Map<String, String> properties,
            @DefaultValue("corridor") String prefix,
            @DefaultValue("12") int partitions,
            @DefaultValue("30d") Duration dltRetention) {

        public Kafka {
            BadKey.port(port, "port");
            BadKey.check(
                    port == null || bootstrapServers == null,
                    "port",
                    "is for the embedded broker; give it or bootstrap-servers");
            BadKey.check(DESTINATION.matcher(prefix).matches(), "prefix", "must be letters, digits, dots, - and _");
            BadKey.check(partitions >= 1, "partitions", "must be at least 1");
            BadKey.positive(dltRetention, "dlt-retention");
        }

        public OptionalInt embeddedPort() {
            return bootstrapServers == null ? OptionalInt.of(requireNonNullElse(port, 9092)) : OptionalInt.empty();
        }

        public String address() {
            return bootstrapServers != null
                    ? bootstrapServers
                    : "127.0.0.1:" + embeddedPort().orElseThrow();
        }

        /** Its properties hold passwords. */
        @Override
        public String toString() {
            return "Kafka at " + address();
        }
    }

    public record Artemis(
            @Nullable Integer port,
            @Nullable Secret url,
            @Nullable String user,
            @Nullable Secret password) {
        public Artemis {
            BadKey.port(port, "port");
            BadKey.check(port == null || url == null, "port", "is for the embedded broker; give it or url");
            BadKey.check(
                    url != null || (user == null && password == null), "url", "is required with user and password");
            BadKey.check(url == null || url.value().matches("\\(?tcp://.+"), "url", "must be like tcp://host:61616");
        }

        public OptionalInt embeddedPort() {
            return url == null ? OptionalInt.of(requireNonNullElse(port, 61_616)) : OptionalInt.empty();
        }

        public Secret address() {
            return url != null
                    ? url
                    : new Secret("tcp://127.0.0.1:" + embeddedPort().orElseThrow());
        }
    }

    public record Database(
            @Nullable Integer port,
            @Nullable Secret url,
            @Nullable String user,
            @Nullable Secret password) {
        public Database {
            BadKey.port(port, "port");
            BadKey.check(port == null || url == null, "port", "is for the embedded database; give it or url");
            BadKey.check(
                    url != null || (user == null && password == null), "url", "is required with user and password");
            BadKey.check(
                    url == null || url.value().startsWith("jdbc:postgresql:"),
                    "url",
                    "must be like jdbc:postgresql://host:5432/corridor");
        }

        public OptionalInt embeddedPort() {
            return url == null ? OptionalInt.of(requireNonNullElse(port, 5433)) : OptionalInt.empty();
        }

        public Secret address() {
            return url != null
                    ? url
                    : new Secret(
                            "jdbc:postgresql://127.0.0.1:" + embeddedPort().orElseThrow() + "/postgres?user=postgres");
        }
    }

    /** @param startFrom {@code earliest}, {@code latest} or a time */
    public record Intake(
            @DefaultValue Set<String> topics,
            @Nullable String startFrom,
            @DefaultValue Set<String> queues) {
        public Intake {
            BadKey.check(
                    topics.stream().allMatch(DESTINATION.asMatchPredicate()), "topics", "holds an impossible name");
            BadKey.check(
                    queues.stream().allMatch(DESTINATION.asMatchPredicate()), "queues", "holds an impossible name");
            BadKey.check(
                    topics.isEmpty() || startFrom != null,
                    "start-from",
                    "is required (earliest, latest or a time): reading an old topic from its start would pay its history again");
            if (startFrom != null) {
                OffsetSpec unused = offsets(startFrom);
            }
        }

        public OffsetSpec firstOffsets() {
            return offsets(requireNonNull(startFrom));
        }

        private static OffsetSpec offsets(String startFrom) {
            try {
                return switch (startFrom) {
                    case "earliest" -> OffsetSpec.earliest();
                    case "latest" -> OffsetSpec.latest();
                    default ->
                        OffsetSpec.forTimestamp(Math.max(
                                0, OffsetDateTime.parse(startFrom).toInstant().toEpochMilli()));
                };
            } catch (DateTimeParseException e) {
                throw new BadKey("start-from", "must be earliest, latest or a time such as 2027-01-04T09:00:00Z");
            }
        }
    }

    public record Bank(String name, Bic bic) {
        public Bank {
            BadKey.required(name, "name");
            BadKey.required(bic, "bic");
        }
    }

    public record Alerting(
            @Nullable Secret webhook,
            @DefaultValue("100") int deadLettersOver,
            @DefaultValue("15m") Duration oldestOver,
            @DefaultValue("30m") Duration remindEvery) {
        public Alerting {
            BadKey.check(deadLettersOver >= 0, "dead-letters-over", "must not be negative");
            BadKey.positive(oldestOver, "oldest-over");
            BadKey.positive(remindEvery, "remind-every");
            if (webhook != null) {
                BadKey.httpAddress(webhook.value(), "webhook");
                BadKey.check(!webhook.value().contains("{"), "webhook", "takes no placeholder");
            }
        }

        public Watchman.Limits limits() {
            return new Watchman.Limits(deadLettersOver, oldestOver, remindEvery);
        }

        public Optional<URI> webhookAddress() {
            return Optional.ofNullable(webhook).map(it -> URI.create(it.value()));
        }
    }
}
