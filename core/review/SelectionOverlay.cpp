#include "core/review/SelectionOverlay.h"

#include "core/base/Paths.h"
#include "core/workspace/Selection.h"

#include <QFileInfo>

#include <unistd.h>

namespace systole {
namespace {

class OverlayWorkspace final : public Workspace
{
public:
    explicit OverlayWorkspace(const Trial &trial)
        : m_trial(trial)
    {
    }

    QString root() const override { return m_trial.layers.root; }
    Place place() const override { return Place::Trial; }
    FileTree files() const override { return m_trial.overlay->files(); }
    ProcessSpec process(const QString &program, const QStringList &arguments) const override
    {
        return {program, arguments, root(), childEnvironment(), m_trial.overlay};
    }

    Result<void> apply(const ChangeSet &changes, const FileMoves & = {}) override
    {
        const auto writes = writesFor(changes);
        return writes ? performAll(*writes) : fail(writes);
    }

    /// A review does not list the folders that its deletions leave empty.
    void removeEmptyFoldersAbove(QString path) const
    {
        while ((path = QFileInfo(path).path()) != root()) {
            if (const auto pinned = files().pin(path); !pinned || ::rmdir(pinned->name.constData()) != 0)
                return;
        }
    }

private:
    const Trial &m_trial;
};

} // namespace

Result<TrialPtr> mountSelection(SessionSandbox &sandbox, const QString &root, const Decision &selection)
{
    auto trial = Trial::begin(sandbox, root);
    if (!trial)
        return trial;
    OverlayWorkspace workspace(**trial);
    for (const bool deletes : {true, false}) {
        HunkSelection hunks = selection.hunks;
        for (qsizetype file = 0; file < hunks.size(); ++file) {
            const FileChange &change = selection.reviewed[file];
            if (!isWithin(change.path(), root) || change.after().exists() == deletes)
                hunks[file].fill(false);
        }
        const auto accepted = acceptedChanges(workspace, selection.reviewed, hunks);
        if (const auto applied = accepted ? workspace.apply(inWritingOrder(*accepted)) : fail(accepted);
            !applied)
            return fail(applied);
        for (const FileChange &change : deletes ? *accepted : ChangeSet())
            workspace.removeEmptyFoldersAbove(change.path());
    }
    return trial;
}

} // namespace systole
