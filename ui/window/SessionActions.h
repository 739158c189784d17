#pragma once

#include "core/protocol/SessionConnection.h"
#include "ui/chat/Markdown.h"
#include "ui/sessions/SessionStatus.h"

namespace systole {

class Highlighter;

/// What the user starts in a session that needs a dialog or another program.
class SessionActions : public QObject
{
    Q_OBJECT

public:
    struct Parts {
        SessionConnection &session;
        const SessionStatus &status;
        const WindowSettings &settings;
        Highlighter &highlighter;
        QWidget &host;
    };

    explicit SessionActions(const Parts &parts);

    /// Without a point, the dialog starts at the latest.
    void openRewind(const QString &pointId);
    void openInspector();
    void exportChat();
    void openPlace(const FilePlace &place);
    void openLine(const QString &path, int line);

signals:
    void rewound();
    void informed(const QString &text);
    void warned(const QString &text);

private:
    Parts m_parts;
};

} // namespace systole
