package dev.corridor.ledger;

import org.springframework.jdbc.core.simple.JdbcClient;

/** Reads alerts. */
public final class Alerts {
    private final JdbcClient jdbc;

    public Alerts(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public Page<Alert> list(Page.Request request) {
        return new Listing("select * from alerts", "position")
                .page(jdbc, request, (row, n) -> Stored.read(row.getString("alert"), Alert.class));
    }
}
