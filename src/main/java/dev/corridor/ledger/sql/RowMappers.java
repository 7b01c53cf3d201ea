package dev.corridor.ledger.sql;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.corridor.payment.model.Excerpt;
import dev.corridor.payment.model.IdempotencyKey;
import dev.corridor.payment.model.Money;
import dev.corridor.payment.model.State;
import dev.corridor.payment.model.Terms;
import dev.corridor.payment.model.Times;
import dev.corridor.payment.model.Timing;
import dev.corridor.payment.model.Uetr;
import dev.corridor.payment.progress.Payment;
import dev.corridor.payment.progress.Progress;
import dev.corridor.payment.progress.Schedule;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.Currency;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/** How values are held in columns. Records are held as JSON under their components' names, which are thereby fixed. */
public final class RowMappers {
    static final JsonMapper JSON = JsonMapper.builder()
            .changeDefaultPropertyInclusion(all -> all.withValueInclusion(JsonInclude.Include.NON_NULL))
            .changeDefaultVisibility(visible -> visible.withIsGetterVisibility(JsonAutoDetect.Visibility.NONE))
            .disable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY)
            .addModule(new SimpleModule().addSerializer(Instant.class, new ValueSerializer<>() {
                @Override
                public void serialize(Instant time, JsonGenerator json, SerializationContext context) {
                    json.writeString(Times.iso(time));
                }
            }))
            // A flag that a later release added is false in an earlier row.
            .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .build();

    private RowMappers() {}

    public static String json(Object value) {
        return JSON.writeValueAsString(value);
    }

    public static <T> T read(String json, Class<T> type) {
        return JSON.readValue(json, type);
    }

    /** PostgreSQL's text refuses NUL, and outsiders' words end up in errors and details. */
    public static String line(String text) {
        return Excerpt.of(text, 2000);
    }

    public static Map<String, BigDecimal> totals(String json) {
        return JSON.readValue(json, new TypeReference<TreeMap<String, BigDecimal>>() {});
    }

    /** The database's clock is the only one that all nodes share. */
    public static Instant now(JdbcClient jdbc) {
        return jdbc.sql("select clock_timestamp()")
                .query(OffsetDateTime.class)
                .single()
                .toInstant()
                .truncatedTo(ChronoUnit.MILLIS);
    }

    public static Instant instant(ResultSet row, String column) throws SQLException {
        return requireNonNull(optionalInstant(row, column));
    }

    public static @Nullable Instant optionalInstant(ResultSet row, String column) throws SQLException {
        OffsetDateTime time = row.getObject(column, OffsetDateTime.class);
        return time == null ? null : time.toInstant();
    }

    public static Uetr uetr(ResultSet row) throws SQLException {
        return requireNonNull(optionalUetr(row));
    }

    public static @Nullable Uetr optionalUetr(ResultSet row) throws SQLException {
        UUID uetr = row.getObject("uetr", UUID.class);
        return uetr == null ? null : new Uetr(uetr);
    }

    public static UUID[] array(Collection<Uetr> uetrs) {
        return uetrs.stream().map(Uetr::value).toArray(UUID[]::new);
    }

    public static Payment payment(ResultSet row) throws SQLException {
        return payment(row, ProgressColumn.read(row.getString("progress")));
    }

    public static Payment payment(ResultSet row, Progress progress) throws SQLException {
        Money money = new Money(row.getBigDecimal("amount"), Currency.getInstance(row.getString("currency")));
        String step = row.getString("step");
        String metadata = row.getString("metadata");
        String timing = row.getString("timing");
        return new Payment(
                new Terms(
                        uetr(row),
                        new IdempotencyKey(row.getString("key")),
                        money,
                        optionalInstant(row, "send_by"),
                        metadata == null
                                ? Map.of()
                                : JSON.readValue(metadata, new TypeReference<TreeMap<String, String>>() {}),
                        timing == null ? Timing.NONE : read(timing, Timing.class)),
                row.getString("correspondent"),
                State.valueOf(row.getString("state")),
                new Schedule(
                        step == null ? null : Schedule.Step.valueOf(step),
                        optionalInstant(row, "due_at"),
                        optionalInstant(row, "deadline")),
                progress);
    }
}
