package dev.corridor.delivery;

import dev.corridor.format.Reply;
import dev.corridor.payment.Answer;
import dev.corridor.payment.Attempt;
import dev.corridor.payment.Payload;
import dev.corridor.payment.Times;
import dev.corridor.payment.Uetr;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Map;

/** A way to a bank. A call makes at most one request, ends within its time, and gives a reply whatever happens. */
interface Transport {

    /**
     * @param body the payment or the query, in the correspondent's format
     * @param timeLeft for the whole exchange
     */
    record Request(
            Link link,
            Link.Call call,
            Uetr uetr,
            Attempt attempt,
            Map<String, String> headers,
            Payload body,
            Duration timeLeft) {}

    Reply call(Request request);

    static Reply silence(Answer.Silence.Cause cause, Throwable fault, String message) {
        return new Reply.None(Answer.Silence.of(cause, fault, message));
    }

    static Reply timeout(Duration timeLeft) {
        return silence(
                Answer.Silence.Cause.TIMEOUT,
                new SocketTimeoutException(),
                "no answer within " + Times.words(timeLeft));
    }
}
