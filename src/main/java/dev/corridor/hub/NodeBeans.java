package dev.corridor.hub;

import dev.corridor.api.ReloadApi;
import dev.corridor.audit.CheckpointWriter;
import dev.corridor.config.RetentionSettings;
import dev.corridor.config.Settings;
import dev.corridor.delivery.transport.ReplyCorrelator;
import dev.corridor.ledger.alerts.AlertRepository;
import dev.corridor.ledger.archive.ArchiveRepository;
import dev.corridor.ledger.seal.AuditKeys;
import dev.corridor.monitor.CertificateMonitor;
import dev.corridor.monitor.PaymentTracer;
import dev.corridor.reload.ClusterMember;
import dev.corridor.reload.Reloader;
import dev.corridor.retention.Archiver;
import java.time.Duration;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;

/** What only a hub that serves has, and a dry run has not. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnWebApplication
@Import({ClusterMember.class, ReloadApi.class})
class NodeBeans {
    @Bean
    BackgroundTasks backgroundTasks(
            Settings settings,
            ClusterMember member,
            Reloader reloader,
            CheckpointWriter checkpoints,
            AlertRepository alerts,
            JdbcClient jdbc,
            TransactionTemplate transactions,
            AuditKeys auditKeys,
            ReplyCorrelator replies,
            CamelContext camel) {
        BackgroundTasks tasks = new BackgroundTasks()
                .every(Duration.ofMillis(100), "Collecting replies from other nodes", replies::collect)
                .every(Duration.ofSeconds(2), "The heartbeat", member::heartbeat)
                .every(Duration.ofSeconds(1), "Another node's reload", () -> {
                    if (camel.isStarted()) {
                        member.reloadIfAsked();
                    }
                })
                .every(
                        Duration.ofSeconds(15),
                        "Checking certificates",
                        new CertificateMonitor(reloader::bundles, alerts)::check);
        RetentionSettings retention = settings.retention();
        if (retention != null) {
            Archiver archiver = new Archiver(retention, new ArchiveRepository(jdbc, transactions), auditKeys);
            tasks.every(
                    Duration.ofSeconds(
                            Math.max(10, Math.min(3600, retention.archiveAfter().toSeconds()))),
                    "Archiving",
                    archiver::run);
        }
        return settings.audit() == null
                ? tasks
                : tasks.every(Duration.ofSeconds(1), "Writing a checkpoint", checkpoints::write);
    }

    @Bean
    @Nullable
    PaymentTracer paymentTracer(Settings settings) {
        return settings.tracing() == null
                ? null
                : new PaymentTracer(settings.tracing(), settings.http().nodeName());
    }
}
