#pragma once

#include "core/protocol/SessionConnection.h"
#include "core/settings/Settings.h"

#include "ui/chat/Markdown.h"
#include "ui/sessions/SessionStatus.h"

namespace systole {

class Highlighter;

/// Runs the user's actions on a session that need a dialog or an external program.
class SessionActions : public QObject
{
    Q_OBJECT

public:
    struct Parts {
        SessionConnection &session;
        const SessionStatus &status;
        const WindowSettings &settings;
        Highlighter &highlighter;
        QWidget &host; ///< The parent of the dialogs.
    };

    explicit SessionActions(const Parts &parts);

    /// Opens the rewind dialog at `pointId`, or at the latest rewind point if `pointId` is empty.
    void openRewind(const QString &pointId);
    void openInspector();
    void exportChat();
    /// Opens the file in the user's editor. `line` is 1-based.
    void openLine(const QString &path, int line);

signals:
    void rewound();
    /// informed() and warned() carry a notice for the chat.
    void viewRequested(const systole::FilePlace &place);
    void informed(const QString &text);
    void warned(const QString &text);

private:
    Parts m_parts;
};

} // namespace systole
