// The grey images of NVIDIA's samples: binary PGM files, with a byte for each pixel. In memory a
// pixel is that byte, or a float from 0 to 1.
#pragma once

#include <fstream>
#include <iostream>
#include <stdlib.h>
#include <string>
#include <type_traits>
#include <vector>

template <class T> constexpr T compatGreyScale = std::is_floating_point_v<T> ? 255 : 1;

inline unsigned compatHeaderNumber(std::istream &file)
{
    std::string comment;
    while ((file >> std::ws).peek() == '#') std::getline(file, comment);
    unsigned number = 0;
    file >> number;
    return number;
}

// Fills *pixels, or, if that is NULL, new memory from malloc.
template <class T> bool sdkLoadPGM(const char *name, T **pixels, unsigned *width, unsigned *height)
{
    std::ifstream file(name, std::ios::binary);
    bool isGrey = file.get() == 'P' && file.get() == '5';
    unsigned columns = compatHeaderNumber(file), rows = compatHeaderNumber(file);
    bool hasBytes = compatHeaderNumber(file) < 256 && file.ignore();
    std::vector<char> bytes(std::istreambuf_iterator<char>(file), {});
    size_t count = (size_t)columns * rows;
    if (!isGrey || !hasBytes || !count || bytes.size() < count) {
        std::cerr << name << ": cannot be read as a binary PGM image with a byte for each pixel\n";
        return false;
    }
    if (!*pixels) *pixels = (T *)malloc(count * sizeof(T));
    if (!*pixels) return false;
    for (size_t i = 0; i < count; i++)
        (*pixels)[i] = (T)(unsigned char)bytes[i] / compatGreyScale<T>;
    *width = columns;
    *height = rows;
    return true;
}

template <class T>
bool sdkSavePGM(const char *name, const T *pixels, unsigned width, unsigned height)
{
    std::ofstream file(name, std::ios::binary);
    file << "P5\n" << width << '\n' << height << "\n255\n";
    for (size_t i = 0; i < (size_t)width * height; i++)
        file.put((char)(int)(pixels[i] * compatGreyScale<T>));
    if (!file.flush()) std::cerr << name << ": cannot be written\n";
    return (bool)file;
}
