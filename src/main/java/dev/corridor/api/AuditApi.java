package dev.corridor.api;

import dev.corridor.format.Json;
import dev.corridor.format.Words;
import dev.corridor.ledger.Audit;
import dev.corridor.payment.Uetr;
import java.util.List;
import org.apache.camel.Exchange;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** {@code /api/audit}. */
public final class AuditApi {
    private final Audit audit;

    public AuditApi(Audit audit) {
        this.audit = audit;
    }

    public void list(Exchange exchange) {
        Call call = new Call(exchange);
        Call.Query query = call.query("uetr", "from", "to", "limit", "cursor");
        Audit.Filter filter = new Audit.Filter(
                query.get("uetr", Uetr::parse), query.get("from", Words::from), query.get("to", Words::to));
        List<Audit.Line> lines = audit.after(query.get("cursor", Audit.Cursor::parse), filter, query.limit());
        ObjectNode page = Json.object();
        ArrayNode items = page.putArray("items");
        for (Audit.Line line : lines) {
            items.addObject()
                    .put("at", line.at().toString())
                    .put("subject", line.subject().toString())
                    .put("type", line.type())
                    .put("state", line.state())
                    .put("actor", line.actor())
                    .put("detail", line.detail())
                    .put("message", line.message().text());
        }
        call.answer(
                200,
                page.put(
                        "next",
                        lines.isEmpty() ? null : lines.get(lines.size() - 1).cursor()));
    }
}
