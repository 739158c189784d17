#pragma once

#include "core/draft/DraftReview.h"

#include <mutex>

namespace systole {

/// The workspace that a session's tools have: the project or, while there is one, a draft of it.
class DraftWorkspace final : public Workspace
{
public:
    explicit DraftWorkspace(std::unique_ptr<Workspace> project);

    QString root() const override { return m_project->root(); }
    Place place() const override;
    FileTree files() const override;
    Result<QString> resolve(const QString &path) const override;
    ProcessSpec process(const QString &program, const QStringList &arguments) const override;
    Result<void> apply(const ChangeSet &changes) override;

    Workspace &project() const { return *m_project; }

    // Like apply(), these are for the recorder's thread.
    Draft *draft() const { return m_draft.get(); }
    DraftReviewer &reviewer() { return m_reviewer; }
    /// Null goes back to the project. A draft without an overlay takes no changes.
    void setDraft(std::unique_ptr<Draft> draft, ChangeRecorder &recorder);

private:
    OverlayPtr overlay() const;

    std::unique_ptr<Workspace> m_project;
    std::unique_ptr<Draft> m_draft;
    DraftReviewer m_reviewer;
    mutable std::mutex m_mutex;
    OverlayPtr m_overlay;
};

} // namespace systole
