package dev.corridor.ledger;

import dev.corridor.payment.Payload;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Writes many rows with one statement: each column goes as an array, for the SQL to {@code unnest}. */
final class Bulk<T> {
    interface Column<T> {
        @Nullable
        Object of(T row);
    }

    private final Collection<T> rows;
    private final List<Object> arrays = new ArrayList<>();

    Bulk(Collection<T> rows) {
        this.rows = rows;
    }

    /** Sent as text, for the SQL to cast. */
    Bulk<T> column(Column<T> column) {
        arrays.add(
                rows.stream().map(row -> Objects.toString(column.of(row), null)).toArray(String[]::new));
        return this;
    }

    Bulk<T> bytes(Function<T, Payload> column) {
        arrays.add(rows.stream().map(row -> column.apply(row).bytes()).toArray(byte[][]::new));
        return this;
    }

    /** Returns how many rows changed. */
    int run(JdbcClient jdbc, String sql) {
        return rows.isEmpty() ? 0 : jdbc.sql(sql).params(arrays).update();
    }
}
