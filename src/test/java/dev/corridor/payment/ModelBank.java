package dev.corridor.payment;

import static dev.corridor.payment.Life.booked;
import static dev.corridor.payment.Life.http;
import static dev.corridor.payment.Life.says;
import static dev.corridor.payment.Life.silence;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** A bank that keeps the three assumptions, and misbehaves in every other way. */
final class ModelBank {
    private record Promise(Instant at, Runnable act) {}

    final List<Debit> debits = new ArrayList<>();
    final List<Attempt> requests = new ArrayList<>();
    /** Whether it misbehaves. */
    boolean moody = true;
    /** Whether it was sent a payment that it had paid, or was going to. */
    boolean wasSentBlindly;
    /** Old news that it holds the payment cannot be told from new, and then calls a person. */
    boolean hasRejectedWhatItHeld;

    private final SplittableRandom random;
    private final boolean deduplicates;
    private final boolean namesAttempts;
    private final boolean canBeAsked;
    /** A 503 that hid a payment is found by one question, so the bank then answers that. */
    private boolean owesAnAnswer;

    private final List<Promise> promises = new ArrayList<>();
    private String standing = "NOT_FOUND";

    ModelBank(SplittableRandom random, boolean deduplicates, boolean canBeAsked) {
        this.canBeAsked = canBeAsked;
        this.random = random;
        this.deduplicates = deduplicates;
        this.namesAttempts = random.nextBoolean();
    }

    boolean hasPaidOrMay() {
        return !debits.isEmpty() || !promises.isEmpty();
    }

    void passTo(Instant now) {
        for (Promise promise : List.copyOf(promises)) {
            if (!promise.at.isAfter(now)) {
                promises.remove(promise);
                promise.act.run();
            }
        }
    }

    String standing() {
        return standing;
    }

    Answer receive(Attempt attempt, Instant now) {
        Answer timeout = silence(Answer.Silence.Cause.TIMEOUT);
        if (now.isAfter(attempt.notAfter())) {
            return timeout;
        }
        requests.add(attempt);
        if (deduplicates && standing.startsWith("ACS")) {
            return moody && random.nextBoolean() ? timeout : says(standing);
        }
        wasSentBlindly |= !deduplicates && hasPaidOrMay();
        String tag = namesAttempts ? " #" + attempt.number() : "";
        return switch (moody ? random.nextInt(14) : 0) {
            case 0 -> says(pay(tag));
            case 1 -> {
                pay(tag);
                owesAnAnswer = canBeAsked && random.nextInt(3) == 0;
                yield owesAnAnswer ? http(503) : random.nextBoolean() ? timeout : http(502);
            }
            case 2, 3 -> {
                promises.add(new Promise(
                        now.plusSeconds(random.nextLong(
                                1 + Duration.between(now, attempt.notAfter()).toSeconds())),
                        () -> pay(tag)));
                yield timeout;
            }
            case 4, 5 -> says(reject((random.nextBoolean() ? "RJCT AC01" : "RJCT AB05") + tag));
            case 6 -> {
                reject((random.nextBoolean() ? "RJCT AC01" : "RJCT AB05") + tag);
                yield timeout;
            }
            case 7, 8 -> {
                standing = "ACSP" + tag;
                promises.add(new Promise(
                        now.plusSeconds(random.nextInt(300)),
                        random.nextBoolean() ? () -> pay(tag) : () -> giveUp(tag)));
                yield random.nextBoolean() ? timeout : says(standing);
            }
            case 9 -> http(random.nextBoolean() ? 503 : 429);
            case 10 -> silence(Answer.Silence.Cause.CONNECT);
            default -> timeout;
        };
    }

    Answer status() {
        return moody && !owesAnAnswer && random.nextInt(4) == 0
                ? http(random.nextBoolean() ? 404 : 503)
                : says(standing);
    }

    Findings.Account account() {
        return new Findings.Account(
                http(200), moody && !owesAnAnswer && random.nextInt(4) == 0 ? null : List.copyOf(debits));
    }

    private String pay(String tag) {
        if (!deduplicates || debits.isEmpty()) {
            debits.add(booked("D" + debits.size(), "120000"));
        }
        standing = "ACSC" + tag;
        return standing;
    }

    private void giveUp(String tag) {
        hasRejectedWhatItHeld = true;
        standing = debits.isEmpty() ? "RJCT AC04" + tag : standing;
    }

    private String reject(String status) {
        standing = standing.startsWith("ACS") ? standing : status;
        return status;
    }
}
