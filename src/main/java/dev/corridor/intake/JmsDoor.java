package dev.corridor.intake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.corridor.format.XmlReader;
import dev.corridor.ledger.Origin;
import dev.corridor.ledger.Original;
import dev.corridor.payment.Payload;
import dev.corridor.payment.Refusal;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.TextMessage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Enumeration;
import java.util.List;
import org.apache.activemq.artemis.api.core.ActiveMQBuffer;
import org.apache.activemq.artemis.jms.client.ActiveMQMessage;
import org.apache.camel.Exchange;
import org.apache.camel.component.jms.JmsConfiguration;
import org.apache.camel.component.jms.JmsEndpoint;
import org.apache.camel.component.jms.JmsMessage;
import org.apache.camel.support.DefaultMessage;

/** Turns a JMS message into an arrival, and leaves its bytes as the body. The session commits when the route ends well. */
final class JmsDoor implements Doorkeeper.Door {
    private final String queue;

    /** Sets what no route may vary: by default Camel acknowledges first, deserializes objects, and sends replies. */
    JmsDoor(JmsEndpoint endpoint) {
        JmsConfiguration jms = endpoint.getConfiguration();
        jms.setTransacted(true);
        jms.setLazyCreateTransactionManager(false);
        jms.setMapJmsMessage(false);
        jms.setDisableReplyTo(true);
        queue = endpoint.getDestinationName();
    }

    @Override
    public Doorkeeper.Delivery open(Exchange exchange) throws JMSException {
        Message message = ((JmsMessage) exchange.getIn()).getJmsMessage();
        boolean readable = message instanceof TextMessage || message instanceof BytesMessage;
        Origin origin = Origin.of(Origin.Via.JMS, queue, message.getJMSMessageID());
        Original original = new Original(origin, properties(message), Payload.of(body(message)));
        Arrival arrival =
                new Arrival(original, readable ? null : Refusal.malformed("Only text and bytes messages are read"));
        exchange.setIn(new DefaultMessage(exchange));
        exchange.getIn().setBody(original.body().bytes());
        arrival.attachTo(exchange);
        exchange.setVariable("correlationId", requireNonNullElse(message.getJMSCorrelationID(), ""));
        return new Doorkeeper.Delivery(List.of(arrival), () -> {});
    }

    private static byte[] body(Message message) throws JMSException {
        if (message instanceof TextMessage text) {
            byte[] bytes =
                    XmlReader.ofDecoded(requireNonNullElse(text.getText(), "")).bytes();
            return Arrays.copyOf(bytes, kept(bytes.length));
        }
        if (message instanceof BytesMessage stream) {
            byte[] bytes = new byte[kept(stream.getBodyLength())];
            stream.readBytes(bytes);
            return bytes;
        }
        // Kept as the broker encoded it, since reading an ObjectMessage would run a deserializer.
        ActiveMQBuffer encoded = ((ActiveMQMessage) message).getCoreMessage().getDataBuffer();
        byte[] bytes = new byte[kept(encoded.readableBytes())];
        encoded.readBytes(bytes);
        return bytes;
    }

    private static int kept(long bytes) {
        return (int) Math.min(bytes, Arrival.MAX_KEPT_BYTES);
    }

    /** Without the broker's own, which change from one delivery to the next. */
    private static List<Original.Header> properties(Message message) throws JMSException {
        List<Original.Header> headers = new ArrayList<>();
        for (Enumeration<?> names = message.getPropertyNames(); names.hasMoreElements(); ) {
            String name = names.nextElement().toString();
            Object value = message.getObjectProperty(name);
            if (value != null && !name.startsWith("JMS") && !name.startsWith("_")) {
                headers.add(Original.Header.of(
                        name,
                        value instanceof byte[] bytes ? bytes : value.toString().getBytes(UTF_8)));
            }
        }
        headers.sort(Comparator.comparing(Original.Header::name));
        return headers;
    }
}
