#pragma once

#include "core/draft/DraftReview.h"
#include "core/session/SessionStore.h"
#include "core/settings/Settings.h"

namespace systole {

/// The draft of a session that is not running here. It needs no sandbox. Everything blocks.
class StoredDraft
{
public:
    StoredDraft(const Locations &locations, const QString &sessionId);

    /// Empty if the session has no draft. Unless it is `toChange`, the session may be open elsewhere.
    Result<ReviewRequest> review(bool toChange);
    QString root() const { return m_root; }

    /// After review().
    Result<QByteArray> patch() const;
    /// After review(true): writes every hunk, as a point that the session can be rewound to. The draft ends,
    /// unless it holds what cannot be applied.
    Result<void> apply();
    /// False if there was none.
    Result<bool> discard();

private:
    Result<void> lock();
    void tell(const Message &news, const std::optional<std::pair<QString, int>> &apply);

    Locations m_locations;
    QString m_id;
    QString m_root;
    std::optional<TranscriptFile> m_file;
    std::unique_ptr<Draft> m_draft;
    DraftReview m_review;
};

} // namespace systole
