#pragma once

#include "core/protocol/McpStatus.h"
#include "core/settings/SettingsWriter.h"
#include "ui/widgets/Widgets.h"

class QListWidget;
class QPlainTextEdit;

namespace systole {

class Button;
class SegmentSwitch;

/// A session's MCP servers, each with its state, its tools and its log.
class McpPage : public QWidget
{
    Q_OBJECT

public:
    explicit McpPage(QWidget *parent = nullptr);

    void present(const QList<McpStatus> &servers);

signals:
    void changed(const systole::UserSetting &setting);
    void restartRequested(const QString &name);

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
    QString m_wanted; ///< To select once it is listed.
    QListWidget *m_list;
    Button *m_restart;
    Button *m_remove;
    TextLabel *m_summary;
    SegmentSwitch *m_detail;
    QPlainTextEdit *m_text;
};

} // namespace systole
