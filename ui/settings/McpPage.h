#pragma once

#include "core/protocol/McpStatus.h"
#include "core/settings/SettingsWriter.h"
#include "ui/widgets/Widgets.h"

class QListWidget;
class QPlainTextEdit;

namespace systole {

class Button;
class SegmentSwitch;

/// The settings page that lists a session's MCP servers, each with its state, tools and log.
class McpPage : public QWidget
{
    Q_OBJECT

public:
    explicit McpPage(QWidget *parent = nullptr);

    void present(const QList<McpStatus> &servers);

signals:
    void changed(const systole::UserSetting &setting);
    void restartRequested(const QString &name);
    void signInRequested(const QString &name);
    void signOutRequested(const QString &name);

private:
    enum class Detail { Tools, Log };

    static TextSpan stateSpan(McpStatus::State state);
    McpStatus current() const;
    QWidget *makeList();
    QWidget *makeDetails();
    void refreshDetails();
    void askForServer();
    void askToRemove();

    QList<McpStatus> m_servers;
    QString m_serverToSelect; ///< The name of a newly added server, which is selected once it appears in the
                              ///< list.
    QListWidget *m_list;
    Button *m_signIn;
    Button *m_signOut;
    Button *m_restart;
    Button *m_remove;
    TextLabel *m_summary;
    SegmentSwitch *m_detail;
    QPlainTextEdit *m_text;
};

} // namespace systole
