package dev.corridor.api;

import dev.corridor.control.CorrespondentSettings;
import dev.corridor.control.InForce;
import dev.corridor.format.Json;
import dev.corridor.ledger.Lanes;
import dev.corridor.ledger.Page;
import java.util.List;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import org.apache.camel.Exchange;
import tools.jackson.databind.node.ObjectNode;

/** The correspondents, and pausing and resuming their sends. */
public final class LanesApi {
    private final Lanes lanes;
    private final InForce inForce;

    public LanesApi(Lanes lanes, InForce inForce) {
        this.lanes = lanes;
        this.inForce = inForce;
    }

    public void list(Exchange exchange) {
        var all = List.copyOf(inForce.settings().correspondents().entrySet());
        new Call(exchange).answer(new Page<>(all, null), it -> view(it.getKey(), it.getValue()));
    }

    public void pause(Exchange exchange) {
        steer(exchange, lanes::pause);
    }

    public void resume(Exchange exchange) {
        steer(exchange, lanes::resume);
    }

    private void steer(Exchange exchange, BiConsumer<String, String> action) {
        Call call = new Call(exchange);
        String name = call.pathName();
        CorrespondentSettings settings = inForce.settings().correspondents().get(name);
        if (settings == null) {
            throw new Problem(
                    404,
                    "The correspondents are "
                            + inForce.settings().correspondents().keySet());
        }
        action.accept(name, call.user().name());
        call.answer(200, view(name, settings));
    }

    private ObjectNode view(String name, CorrespondentSettings settings) {
        Lanes.View lane = lanes.view(name);
        return Json.object()
                .put("name", name)
                .put("bic", settings.bic().toString())
                .putPOJO("currencies", new TreeSet<>(settings.currencies()))
                .put("state", lane.state())
                .put("paused", lane.pausedBy() != null)
                .put("pausedBy", lane.pausedBy())
                .putPOJO("pausedAt", lane.pausedAt())
                .putPOJO("downSince", lane.downSince())
                .put("waiting", lane.waiting())
                .put("concurrency", settings.concurrency())
                .put("ratePerSecond", settings.ratePerSecond());
    }
}
