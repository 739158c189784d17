#pragma once

#include "core/draft/DraftReview.h"
#include "core/settings/Locations.h"
#include "core/store/SessionStore.h"
#include "core/transcript/TranscriptFile.h"

namespace systole {

/// Reviews, applies or discards the draft of a session that is not running in this process. No sandbox is
/// needed. The methods block on file I/O.
class StoredDraft
{
public:
    enum class Purpose {
        Show, ///< Only reads the draft, so the session may be open elsewhere.
        Apply,
        ApplyWithIgnored ///< Also includes the ignored files, which Apply leaves out.
    };

    StoredDraft(const Locations &locations, const QString &sessionId);

    /// Opens the draft and returns its changes. The request is empty if the session has no draft.
    Result<ReviewRequest> review(Purpose purpose);
    QString root() const { return m_root; }

    /// Returns the draft's changes as a patch. Call review() first.
    Result<QByteArray> patch() const;
    /// Writes every hunk to the project and records a rewind point. Call review() with an Apply purpose
    /// first. The draft is then deleted, unless it contains changes that cannot be applied.
    Result<void> apply();
    /// Returns true if the draft's only work is in ignored files, in which case apply() leaves the draft
    /// alone.
    bool holdsOnlyIgnoredFiles() const;
    /// Deletes the draft. Returns false if the session had no draft.
    Result<bool> discard();

private:
    struct Applied {
        QString mark;
        int files = 0;
    };

    Result<void> lock();
    Result<QString> rootOf(const StoredSession &session) const;
    void recordInTranscript(const Message &reminders, const std::optional<Applied> &applied);

    Locations m_locations;
    QString m_id;
    QString m_root;
    std::optional<TranscriptFile> m_file;
    std::unique_ptr<Draft> m_draft;
    DraftReview m_review;
};

} // namespace systole
