#pragma once

#include "core/draft/DraftReview.h"

#include <mutex>

namespace systole {

/// The workspace that a session's tools use. It shows the draft while there is one, and otherwise the
/// project.
class DraftWorkspace final : public Workspace
{
public:
    explicit DraftWorkspace(std::unique_ptr<Workspace> project);

    QString root() const override { return m_project->root(); }
    Place place() const override;
    FileTree files() const override;
    Result<QString> resolve(const QString &path) const override;
    ProcessSpec process(const QString &program, const QStringList &arguments) const override;
    Result<void> apply(const ChangeSet &changes, const FileMoves &moves = {}) override;

    Workspace &project() const { return *m_project; }

    // Call draft() and reviewer(), like apply(), only on the ChangeRecorder's thread.
    Draft *draft() const { return m_draft.get(); }
    DraftReviewer &reviewer() { return m_reviewer; }
    /// Switches to `draft`, or back to the project if `draft` is null. apply() fails for an unmounted draft.
    void setDraft(std::unique_ptr<Draft> draft, ChangeRecorder &recorder);

    /// Returns the draft's mount, or null if there is none.
    OverlayPtr overlay() const;

private:
    std::unique_ptr<Workspace> m_project;
    std::unique_ptr<Draft> m_draft;
    DraftReviewer m_reviewer;
    mutable std::mutex m_mutex;
    OverlayPtr m_overlay;
};

} // namespace systole
