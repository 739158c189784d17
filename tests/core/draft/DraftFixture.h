#pragma once

#include "core/base/Paths.h"
#include "tests/support/TestMain.h"
#include "tests/support/ToolFixture.h"
#include "tests/support/Waiting.h"

namespace systole::testing {

/// Runs the real tools in draft mode, with no permission rules and no user to ask.
struct DraftFixture : ToolFixture {
    explicit DraftFixture(const QByteArray &settings = "{}")
        : ToolFixture(settings)
    {
        setRules("{'defaultMode': 'draft'}");
        policy.canAsk = false;
        const Locations locations = scratch.locations();
        auto draft =
            Draft::open({scratch.root(), locations.draftFolder(u"a,b:c"_s), locations.snapshots()}).value();
        draft->setOverlay(sandbox.mountOverlay(draft->layers()).value());
        checkpoints.run([&](ChangeRecorder &recorder) { workspace.setDraft(std::move(draft), recorder); })
            .waitForFinished();
    }

    /// Runs a command through the Bash tool, and returns its output. Aborts if the command fails.
    QString command(const QString &line)
    {
        const ToolResult result = run(bashCall(line));
        if (result.isError)
            qFatal("%s: %s", qPrintable(line), qPrintable(result.text));
        return result.text;
    }

    Result<DraftReview> tryReview()
    {
        return waitFor(checkpoints.run([this](ChangeRecorder &recorder) {
            return workspace.reviewer().reviewAll(*workspace.draft(), policy,
                                                  [&recorder] { recorder.syncDraft(); });
        }));
    }

    DraftReview review() { return tryReview().value(); }

    QStringList names(const ChangeSet &changes) const
    {
        QStringList paths;
        for (const FileChange &change : changes)
            paths.append(displayPath(change.path(), scratch.root()));
        return paths;
    }

    QStringList pending() { return names(review().request.changes); }

    Result<ChangeSet> apply(const DraftReview &review, const HunkSelection &hunks)
    {
        return waitFor(checkpoints.run([&](ChangeRecorder &recorder) {
            const Decision decision{.approved = true, .hunks = hunks, .reviewed = review.request.changes};
            auto written =
                ProjectWriter::writeNow(review.writeFor(decision, u"apply"_s), workspace.project(), recorder);
            if (written)
                review.markReviewed(*workspace.draft(), recorder);
            return written;
        }));
    }

    Result<ChangeSet> applyAll()
    {
        const DraftReview all = review();
        return apply(all, selectEveryHunk(all.request.changes, true));
    }
};

} // namespace systole::testing
