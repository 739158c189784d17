#pragma once

#include "core/draft/Draft.h"
#include "core/permissions/Policy.h"
#include "core/process/Trial.h"
#include "core/protocol/Approval.h"
#include "core/workspace/FileMove.h"

namespace systole {

/// The changes of a trial that are not shown as a diff: ignored files, and files that are too large. They
/// land by renaming, so their content is never read. All functions block.
class BulkChanges
{
public:
    struct Group {
        BulkChange change;
        QStringList paths; ///< The outermost paths in the project.
        Verdict verdict; ///< Says whether the rules and the mode let it land.
    };

    struct Landing {
        FileMoves moves;
        QStringList uncovered; ///< See ProjectWrite::uncovered.
        QStringList skipped; ///< The paths that somebody else has changed since the trial began. They stay.
    };

    BulkChanges() = default;
    /// `scanned` reads the trial's upper layer. `tooLarge` lists the changed files that it cannot show.
    BulkChanges(const TrialPtr &trial, const Draft &scanned, const QStringList &tooLarge,
                const Policy &policy);

    const QList<Group> &groups() const { return m_groups; }

    /// Returns the changes to the modes of ignored folders that stay in place. No move carries them out.
    const ChangeSet &modeChanges() const { return m_modeChanges; }

    /// Returns a changed path that cannot land because its name is not UTF-8, or else an empty string.
    QString undecodablePath() const { return m_undecodablePath; }

    /// Returns where the trial keeps its version of `path`, which is a path in the project.
    QString inUpperLayer(const QString &path) const;

    /// Returns the moves that land the groups whose entry in `keeps` is true. If the project is on another
    /// file system than the trial, this first copies their files to a staging folder in the project.
    Result<Landing> prepareLanding(const QList<bool> &keeps) const;

private:
    /// A path whose old content leaves the project as a whole, or whose new content enters it, or both. A
    /// step that does neither stands for a name that is not UTF-8.
    struct Step {
        QString path;
        bool removes = false;
        bool adds = false;
    };

    void planSteps(const QString &path, QList<Step> &steps, ChangeSet *modeChanges = nullptr) const;
    std::optional<Group> groupFor(const QString &path, const Policy &policy);
    void add(const Group &group);
    Result<void> addMoves(const Step &step, const QString &workFolder, Landing &landing) const;

    TrialPtr m_trial;
    FileTree m_upper;
    QSet<QString>
        m_replaced; ///< The paths whose old content is gone, even if the upper layer does not say so.
    QList<Group> m_groups;
    ChangeSet m_modeChanges;
    QString m_undecodablePath;
};

} // namespace systole
