package main

import "fmt"

func main() { fmt.Println("extra lives:", extraLives()) }
