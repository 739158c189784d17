#pragma once

#include "core/protocol/Event.h"
#include "core/protocol/Request.h"

namespace systole {

/// Keeps large values from crossing a link again and again. Each edit reports all of a session's changed
/// files, and each pause in typing saves the composer's attachments. So the sender puts a placeholder where a
/// value is the same as in its previous message of that kind, and the receiver puts the value back. Each end
/// has one such object for a session.
class Repeats
{
public:
    void omitFrom(Event &event);
    void restoreIn(Event &event);
    void omitFrom(Request &data);
    void restoreIn(Request &data);

private:
    using ChangesByPath = QHash<QString, FileChange>;

    /// Pairs each ChangeSet in `event` with the changes that the previous such event had.
    QList<std::pair<ChangeSet *, ChangesByPath *>> changeSetsIn(Event &event);

    ChangesByPath m_draft;
    ChangesByPath m_turn;
    ChangesByPath m_session;
    QList<Attachment> m_attachments;
};

} // namespace systole
