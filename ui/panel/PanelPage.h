#pragma once

#include "core/protocol/SessionConnection.h"
#include "ui/textview/TextLinks.h"
#include "ui/widgets/TextSpan.h"

#include <QWidget>

class QBoxLayout;

namespace systole {

class TextFindBar;
class TextLabel;
class TextView;

/// The base class for a tab of the bottom panel: a TextView, its find bar, and a line for a notice.
class PanelPage : public QWidget
{
    Q_OBJECT

public:
    /// What the page's tab shows.
    struct Label {
        Icon icon;
        QString title;
        QString remark; ///< A word on what the page shows, or from where, such as "draft".
        ColourRole remarkTone = &Theme::faint;
        QString toolTip;
    };

    virtual Label label() const = 0;
    virtual void apply(const Event &event) = 0;
    /// Returns a program that closing the page would end. Empty if there is none.
    virtual QString runningProgram() const { return {}; }
    virtual void sendSelectionToChat();

    void find();
    void stepFind(int direction);
    /// Returns the page's own buttons, which the panel places beside the tabs.
    QWidget *tools() const { return m_tools; }

signals:
    void labelChanged();
    void attachmentMade(const QString &name, const QString &text);
    void placeActivated(const systole::FilePlace &place);
    void closeRequested();

protected:
    PanelPage(SessionConnection &session, TextView *view);

    SessionConnection &session() const { return m_session; }
    TextView &view() const { return *m_view; }
    QBoxLayout &toolLayout() const;
    /// Shows `text` below the view. An empty text hides the notice.
    void showNotice(const QString &text);
    void openUrl(const QUrl &url);

    /// Returns the running background job whose output the page shows, if there is one.
    virtual QString jobId() const { return {}; }
    void attach(const QString &name, const TextExtent &extent);

private:
    SessionConnection &m_session;
    TextView *m_view;
    TextFindBar *m_findBar;
    TextLabel *m_notice;
    QWidget *m_tools;
};

} // namespace systole
