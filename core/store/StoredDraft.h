#pragma once

#include "core/draft/DraftReview.h"
#include "core/settings/Locations.h"
#include "core/store/SessionStore.h"
#include "core/transcript/TranscriptFile.h"

namespace systole {

/// The draft of a session that is not running here. It needs no sandbox. Everything blocks.
class StoredDraft
{
public:
    enum class Purpose {
        Show, ///< The session may be open elsewhere.
        Apply,
        ApplyWithIgnored
    };

    StoredDraft(const Locations &locations, const QString &sessionId);

    /// Empty if the session has no draft.
    Result<ReviewRequest> review(Purpose purpose);
    QString root() const { return m_root; }

    /// After review().
    Result<QByteArray> patch() const;
    /// After a review to apply: writes every hunk, as a point that the session can be rewound to. The draft
    /// ends, unless it holds what cannot be applied.
    Result<void> apply();
    /// Whether apply() leaves the draft, because its only work is in ignored files.
    bool holdsOnlyIgnoredFiles() const;
    /// False if there was none.
    Result<bool> discard();

private:
    struct Applied {
        QString mark;
        int files = 0;
    };

    Result<void> lock();
    Result<QString> rootOf(const StoredSession &session) const;
    void tell(const Message &reminders, const std::optional<Applied> &applied);

    Locations m_locations;
    QString m_id;
    QString m_root;
    std::optional<TranscriptFile> m_file;
    std::unique_ptr<Draft> m_draft;
    DraftReview m_review;
};

} // namespace systole
