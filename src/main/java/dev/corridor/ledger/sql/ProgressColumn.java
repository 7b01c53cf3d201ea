package dev.corridor.ledger.sql;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.corridor.payment.bank.Attempt;
import dev.corridor.payment.model.Times;
import dev.corridor.payment.progress.Attempts;
import dev.corridor.payment.progress.Evidence;
import dev.corridor.payment.progress.Progress;
import java.time.Instant;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.cfg.DateTimeFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/**
 * {@code payments.progress}, which every step rewrites. The parts that every payment has are JSON arrays of their records'
 * components, so those may gain components only at the end. The first release wrote objects, three times as long.
 */
public final class ProgressColumn {
    private static final JsonMapper SHORT = shortForm();

    private ProgressColumn() {}

    /** @param upgrading whether a node of the first release may have to read it */
    public static String write(Progress progress, boolean upgrading) {
        return upgrading ? RowMappers.json(progress) : SHORT.writeValueAsString(progress);
    }

    public static Progress read(String column) {
        return column.startsWith("[")
                ? SHORT.readValue(column, Progress.class)
                : RowMappers.read(column, Progress.class);
    }

    private static JsonMapper shortForm() {
        JsonMapper.Builder mapper = RowMappers.JSON
                .rebuild()
                .addModule(new SimpleModule("millis").addSerializer(Instant.class, new Millis()))
                .disable(DateTimeFeature.READ_DATE_TIMESTAMPS_AS_NANOSECONDS)
                .withConfigOverride(
                        Evidence.class,
                        it -> it.setIncludeAsProperty(
                                JsonInclude.Value.construct(JsonInclude.Include.CUSTOM, null, NoEvidence.class, null)));
        Stream.of(Progress.class, Attempts.class, Attempt.class, Attempts.Round.class)
                .forEach(type -> mapper.withConfigOverride(
                        type, it -> it.setFormat(JsonFormat.Value.forShape(JsonFormat.Shape.ARRAY))));
        return mapper.build();
    }

    private static final class Millis extends ValueSerializer<Instant> {
        @Override
        public void serialize(Instant time, JsonGenerator json, SerializationContext context) {
            boolean fits =
                    time.getEpochSecond() >= 0 && time.getEpochSecond() < 1L << 40 && time.getNano() % 1_000_000 == 0;
            if (fits) {
                json.writeNumber(time.toEpochMilli());
            } else {
                json.writeString(Times.iso(time));
            }
        }
    }

    /** Jackson writes null for a value that equals this. */
    @SuppressWarnings("EqualsHashCode")
    private static final class NoEvidence {
        @Override
        public boolean equals(@Nullable Object evidence) {
            return Evidence.NONE.equals(evidence);
        }
    }
}
