package dev.corridor.startup;

import dev.corridor.embedded.CannotStart;
import java.sql.SQLException;
import java.util.List;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** Brings the ledger's tables up to date. With nothing to do, it needs no right but to read. */
public final class Migrations {
    private static final int MAX_DEADLOCKS = 20;
    private static final String DEADLOCK = "40P01";
    private static final String NO_PRIVILEGE = "42501";

    private Migrations() {}

    /** All in one transaction, so that nodes which are running see the old tables or the new. Says how many it has made. */
    public static int run(DataSource database) {
        for (int deadlocks = 0; ; deadlocks++) {
            try {
                return Flyway.configure()
                        .dataSource(database)
                        .group(true)
                        .load()
                        .migrate()
                        .migrationsExecuted;
            } catch (FlywayException e) {
                String state = NestedExceptionUtils.getMostSpecificCause(e) instanceof SQLException sql
                        ? sql.getSQLState()
                        : null;
                if (NO_PRIVILEGE.equals(state)) {
                    throw new CannotStart(
                            "The ledger must be migrated, and corridor.database.user may not do that. Run corridor migrate --grant USER as the database's owner",
                            e);
                }
                if (!DEADLOCK.equals(state) || deadlocks == MAX_DEADLOCKS) {
                    throw e;
                }
            }
        }
    }

    /** Builds the index that a migration leaves out of a large ledger. It takes no lock that a hub would wait for. */
    public static void buildIndexes(DataSource database) {
        new JdbcTemplate(database).execute((ConnectionCallback<Boolean>) connection -> {
            connection.setNetworkTimeout(Runnable::run, 0);
            buildIndexes(JdbcClient.create(new SingleConnectionDataSource(connection, true)));
            return true;
        });
    }

    private static void buildIndexes(JdbcClient jdbc) {
        boolean builtOrBuilding = jdbc.sql("""
        select exists (select from pg_index where indexrelid = to_regclass('payments_by_correspondent') and indisvalid)
            or exists (select from pg_stat_progress_create_index where relid = 'payments'::regclass and datname = current_database())""").query(Boolean.class).single();
        if (!builtOrBuilding) {
            // One that was cut short stays behind, unused.
            jdbc.sql("drop index concurrently if exists payments_by_correspondent")
                    .update();
            jdbc.sql(
                            "create index concurrently if not exists payments_by_correspondent on payments (correspondent, position) with (fillfactor = 60)")
                    .update();
        }
    }

    /** Gives a user who owns nothing what a hub needs. It cannot change a trail, and can delete only one that is archived. */
    public static void grant(JdbcClient jdbc, String user) {
        List<String> statements = jdbc.sql("""
                        select format('grant %s on %I to %I',
                                      case when tablename = 'flyway_schema_history' then 'select'
                                           when tablename = 'desk_events' then 'select, insert'
                                           when tablename = 'events' then 'select, insert, delete'
                                           when tablename = 'instructions' then 'select, insert, update'
                                           else 'select, insert, update, delete' end, tablename, :user::text)
                        from pg_tables where schemaname = current_schema()
                        union all select format('grant usage on schema %I to %I', current_schema(), :user::text)""")
                .param("user", user)
                .query((row, n) -> row.getString(1))
                .list();
        statements.forEach(statement -> jdbc.sql(statement).update());
    }
}
