#pragma once

#include "ui/theme/Runs.h"

#include <QBoxLayout>
#include <QLabel>

namespace systole {

/// One line of Runs, elided to fit.
class RunLabel : public QWidget
{
    Q_OBJECT

public:
    explicit RunLabel(const Runs &left = {}, const Runs &right = {}, QWidget *parent = nullptr);

    void setRuns(const Runs &left, const Runs &right = {});
    QString text() const { return textOf(m_left + m_right); }

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return {0, lineHeight}; }

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    Runs m_left;
    Runs m_right;
};

/// Wrapped text, which is never taken for markup.
class TextLabel : public QLabel
{
    Q_OBJECT

public:
    explicit TextLabel(const QString &text, const QFont &font = uiFont(), Token token = &Theme::muted,
                       QWidget *parent = nullptr);

    void setToken(Token token);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    Token m_token;
};

/// A flat surface: a box with a border all round, or a bar with lines on some edges.
class Surface : public QWidget
{
    Q_OBJECT

public:
    explicit Surface(Token fill, Qt::Edges lines = {}, QWidget *parent = nullptr);

    void setBox(Token fill, Token border, int radius);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    Token m_fill;
    Token m_border = nullptr;
    int m_radius = 0;
    Qt::Edges m_lines;
};

/// `content` on a panel with a border.
Surface *boxed(QWidget *content, const QMargins &margins);

/// Layouts without the style's margins. Without a parent, add them to another layout.
QHBoxLayout *row(QWidget *parent, const QMargins &margins = {}, int spacing = 0);
QVBoxLayout *column(QWidget *parent, const QMargins &margins = {}, int spacing = 0);

/// Takes out and deletes its widgets, even from within one of their signals.
void clear(QLayout &layout);

/// Qt puts a widget that is added late at the end of its window's Tab order. This moves those in `container`
/// to where that stands.
void mendTabOrder(QWidget &container);

/// Either of the two keys.
bool isEnter(const QKeyEvent &event);

/// A bar of fixed height with a line on one edge, and a row layout in it.
QHBoxLayout *addBar(QBoxLayout *to, int height, Qt::Edge line, Token fill = &Theme::bg);

} // namespace systole
