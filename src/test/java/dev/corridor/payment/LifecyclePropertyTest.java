package dev.corridor.payment;

import static dev.corridor.payment.Life.START;
import static dev.corridor.payment.Life.UETR;
import static dev.corridor.payment.Life.booked;
import static dev.corridor.payment.Life.http;
import static dev.corridor.payment.Life.says;
import static dev.corridor.payment.Life.silence;
import static dev.corridor.payment.Life.status;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Seeded histories against a bank that keeps the three assumptions and misbehaves in every other way. */
class LifecyclePropertyTest {
    private static final int HISTORIES = 3_000;
    private static final int STEPS = 120;

    @Test
    void noHistoryBreaksAGuarantee() {
        Set<State> endings = EnumSet.noneOf(State.class);
        for (long seed = 0; seed < HISTORIES; seed++) {
            History history = new History(seed);
            for (int step = 0; step < STEPS; step++) {
                history.step();
                history.check();
            }
            endings.add(history.life.state());
        }
        assertThat(endings)
                .as("the histories reach every kind of end")
                .contains(State.SETTLED, State.FAILED, State.REJECTED, State.UNKNOWN);
    }

    private static final class History {
        private record Timed(Instant at, Runnable action) {}

        private final long seed;
        private final SplittableRandom random;
        private final Life life;
        private final boolean deduplicates;
        private final List<Fact> inTheMail = new ArrayList<>();
        private final List<Timed> atTheBank = new ArrayList<>();
        private final List<Debit> debits = new ArrayList<>();
        private final List<Attempt> attempts = new ArrayList<>();
        private String standing = "NOT_FOUND";

        History(long seed) {
            this.seed = seed;
            this.random = new SplittableRandom(seed);
            Policies policy = Policies.meridian()
                    .retrying(1 + random.nextInt(5), 1 + random.nextInt(90))
                    .jittering(0.1);
            switch (random.nextInt(5)) {
                case 0 -> policy.asking();
                case 1 -> policy.asking(InquiryPolicy.Source.STATUS);
                case 2 -> policy.asking(InquiryPolicy.Source.DEBITS);
                default -> {}
            }
            deduplicates = random.nextInt(4) == 0;
            life = new Life(
                    deduplicates ? policy.deduplicating() : policy,
                    random.nextInt(4) == 0 ? START.plusSeconds(random.nextInt(400)) : null);
        }

        void step() {
            life.after(random.nextInt(12));
            List<Timed> due =
                    atTheBank.stream().filter(it -> !it.at().isAfter(life.now)).toList();
            atTheBank.removeAll(due);
            due.forEach(it -> it.action().run());
            switch (random.nextInt(6)) {
                case 0 -> send();
                case 1 -> ask();
                case 2 -> life.wake();
                case 3 -> report();
                default -> deliverMail();
            }
        }

        private void send() {
            if (life.send().payment.attemptCount() == attempts.size()) {
                return;
            }
            Attempt attempt = life.payment.latestAttempt();
            attempts.add(attempt);
            String tag = " #" + attempt.number();
            Answer timeout = silence(Answer.Silence.Cause.TIMEOUT);
            Answer answer = switch (random.nextInt(12)) {
                case 0 -> says(pay(tag));
                case 1 -> {
                    pay(tag);
                    yield random.nextBoolean() ? timeout : http(502);
                }
                case 2, 3 -> {
                    atTheBank.add(new Timed(life.now.plusSeconds(random.nextInt(61)), () -> pay(tag)));
                    yield timeout;
                }
                case 4 -> says(show("RJCT AC01" + tag));
                case 5 -> says(show("RJCT AB05" + tag));
                case 6 -> {
                    show("RJCT AB05" + tag);
                    yield timeout;
                }
                case 7 -> {
                    atTheBank.add(new Timed(life.now.plusSeconds(random.nextInt(300)), () -> pay(tag)));
                    yield says(show("ACSP" + tag));
                }
                case 8 -> http(random.nextBoolean() ? 503 : 429);
                case 9 -> silence(Answer.Silence.Cause.CONNECT);
                default -> timeout;
            };
            inTheMail.add(life.answered(attempt, answer));
        }

        private String pay(String tag) {
            if (!deduplicates || debits.isEmpty()) {
                debits.add(booked("D" + debits.size(), "120000"));
                standing = "ACSC" + tag;
            }
            return standing;
        }

        private String show(String status) {
            standing = standing.startsWith("ACS") ? standing : status;
            return status;
        }

        private void ask() {
            if (life.payment.agenda().isDue(Agenda.Step.ASK, life.now)) {
                life.apply(new Fact.TurnToAsk());
                Set<InquiryPolicy.Source> sources = life.policy.inquiry().sources();
                Answer status = random.nextInt(4) == 0 ? http(404) : says(standing);
                Findings.Account account =
                        new Findings.Account(http(200), random.nextInt(4) == 0 ? null : List.copyOf(debits));
                inTheMail.add(new Fact.Asked(new Findings(
                        life.payment.latestAttempt(),
                        life.now,
                        sources.contains(InquiryPolicy.Source.STATUS) ? status : null,
                        sources.contains(InquiryPolicy.Source.DEBITS) ? account : null)));
            }
        }

        private void report() {
            if (random.nextInt(8) == 0) {
                inTheMail.add(
                        new Fact.Reported(status(standing), "northgate", Payload.EMPTY, Fact.Reported.Weight.FULL));
            }
        }

        /** Out of order; some twice, and some never. */
        private void deliverMail() {
            if (!inTheMail.isEmpty()) {
                int index = random.nextInt(inTheMail.size());
                Fact fact = random.nextInt(4) == 0 ? inTheMail.get(index) : inTheMail.remove(index);
                if (random.nextInt(10) > 0) {
                    life.apply(fact);
                }
            }
        }

        void check() {
            RetryPolicy limits = life.policy.retry();
            Agenda agenda = life.payment.agenda();
            holds("G2: never paid twice", debits.size() <= 1);
            holds(
                    "G3: one identity",
                    life.payment.uetr().equals(UETR)
                            && life.payment.terms().key().value().equals("meridian-000451"));
            holds(
                    "G3: attempts are numbered in turn",
                    IntStream.range(0, attempts.size())
                            .allMatch(i -> attempts.get(i).number() == i + 1));
            holds("G4: attempts are bounded", attempts.size() <= limits.maxAttempts());
            for (Attempt attempt : attempts) {
                holds(
                        "G4: time is bounded",
                        !attempt.startedAt()
                                .isAfter(Times.earlier(
                                        attempts.get(0).startedAt().plus(limits.maxElapsed()),
                                        life.payment.terms().sendBy())));
            }
            holds(
                    "G5: failed means unpaid",
                    !life.state().isDeclaredUnpaid() || (debits.isEmpty() && atTheBank.isEmpty()));
            holds("settled means paid", life.state() != State.SETTLED || debits.size() == 1);
            holds(
                    "an honest bank is never contradicted",
                    life.openDeadLetters().stream().noneMatch(it -> it.startsWith("CONTRADICTED")));
            holds(
                    "it is finished, scheduled or with a person",
                    life.state() == State.SETTLED
                            || agenda.step() != null
                            || agenda.deadline() != null
                            || !life.openDeadLetters().isEmpty());
        }

        private void holds(String guarantee, boolean holds) {
            assertThat(holds)
                    .withFailMessage(() -> guarantee + " is broken by seed " + seed + ":\n"
                            + life.events.stream()
                                    .map(it -> it.at() + " " + it.state() + " " + it.type() + " " + it.detail())
                                    .collect(Collectors.joining("\n")))
                    .isTrue();
        }
    }
}
